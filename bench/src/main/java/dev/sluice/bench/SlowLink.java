package dev.sluice.bench;

import dev.sluice.testkit.s3.MinioProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The proxy of {@code slowlink.c}, which gives a local server S3's latency and bandwidth, and counts the traffic. */
final class SlowLink implements AutoCloseable {
    static final int DELAY_MILLIS = 30;
    static final int MEGABYTES_PER_SECOND = 90;

    private static final Pattern COUNTERS = Pattern.compile("requests=(\\d+) down_mb=(\\S+) up_mb=(\\S+)");

    private final int port = MinioProcess.freePort();
    private final Process process;
    private final BufferedReader reports;

    record Traffic(long requests, double megabytesDown, double megabytesUp) {}

    SlowLink(int targetPort, Path work) throws IOException, InterruptedException {
        String program = work.resolve("slowlink").toString();
        Tools.run(
                "cc",
                "-O2",
                "-pthread",
                "-o",
                program,
                Tools.BENCH.resolve("slowlink.c").toString());
        process = new ProcessBuilder(program, "" + port, "" + targetPort, "" + DELAY_MILLIS, "" + MEGABYTES_PER_SECOND)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        reports = process.inputReader(StandardCharsets.UTF_8);
        while (!isListening()) {
            if (!process.isAlive()) {
                throw new IOException("The slow link did not start");
            }
            Thread.sleep(20);
        }
    }

    private boolean isListening() {
        try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + port);
    }

    /** The traffic since the last call. */
    Traffic takeTraffic() throws IOException, InterruptedException {
        Tools.run("sh", "-c", "kill -USR1 " + process.pid());
        Matcher counters = COUNTERS.matcher(String.valueOf(reports.readLine()));
        if (!counters.matches()) {
            throw new IOException("The slow link has stopped");
        }
        return new Traffic(
                Long.parseLong(counters.group(1)),
                Double.parseDouble(counters.group(2)),
                Double.parseDouble(counters.group(3)));
    }

    @Override
    public void close() {
        process.destroy();
    }
}
