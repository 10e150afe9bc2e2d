package dev.sluice.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The programs and folders of this checkout. */
final class Tools {
    static final Path ROOT = Path.of(System.getProperty("sluice.root", ".")).toAbsolutePath();
    static final Path BENCH = ROOT.resolve("bench");

    private Tools() {}

    /** Asks {@code bin/tools}, which installs what is missing. */
    static Path find(String name) throws IOException, InterruptedException {
        return Path.of(run(ROOT.resolve("bin/tools").toString(), name));
    }

    /** Returns what the command printed, and throws unless it succeeded. */
    static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed with exit code " + process.exitValue());
        }
        return output;
    }
}
