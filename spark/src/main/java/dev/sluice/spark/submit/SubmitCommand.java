package dev.sluice.spark.submit;

import static java.util.Objects.requireNonNull;

import dev.sluice.job.EngineModule;
import dev.sluice.output.WorkFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command that starts the driver. It holds paths and the user's own arguments, but no SQL and none of our keys. */
record SubmitCommand(EngineModule.Launch launch) {
    static final String JAR = "sluice-spark-driver.jar";

    /** The launcher points JAVA_HOME at our Java, and leaves here what it was. Spark may need another. */
    private static final String OUTER_JAVA_HOME = "SLUICE_OUTER_JAVA_HOME";

    String program() {
        String home = launch.environment().getOrDefault("SPARK_HOME", "");
        return launch.program() != null
                ? launch.program()
                : home.isEmpty() ? "spark-submit" : home + "/bin/spark-submit";
    }

    /** Then the driver's jar must be where the cluster can fetch it. */
    boolean runsDriverOnCluster() {
        return (" " + String.join(" ", launch.arguments()) + " ")
                .matches("(?s).*(--deploy-mode[ =]|spark\\.submit\\.deployMode=)cluster .*");
    }

    static byte[] driverJar() {
        try (InputStream jar =
                requireNonNull(SubmitCommand.class.getResourceAsStream(JAR), "The module lacks " + JAR)) {
            return jar.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The user's arguments come after our defaults, and so win. */
    ProcessBuilder builder(String jarPath, WorkFolder mailbox) {
        List<String> command = new ArrayList<>(
                List.of(program(), "--name", "sluice", "--conf", "spark.standalone.submit.waitAppCompletion=true"));
        command.addAll(launch.arguments());
        command.addAll(List.of(
                "--class",
                "dev.sluice.spark.driver.Driver",
                escaped(Urls.of(jarPath)),
                Urls.of(mailbox.path()),
                Urls.of(mailbox.markerPath()),
                Long.toString(mailbox.leasePeriod().toMillis())));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment.clear();
        environment.putAll(launch.environment());
        String outerJava = environment.remove(OUTER_JAVA_HOME);
        if (outerJava != null) {
            environment.compute("JAVA_HOME", (_, _) -> outerJava.isEmpty() ? null : outerJava);
        }
        return builder;
    }

    /** Unlike Hadoop, spark-submit reads a URI. */
    private static String escaped(String url) {
        int colon = url.indexOf(':');
        int path = url.indexOf('/', colon + "://".length());
        try {
            return url.substring(0, path) + new URI(null, null, url.substring(path), null).getRawPath();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
