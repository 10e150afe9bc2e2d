package dev.sluice.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Spark that {@code bin/tools} installs. It listens only on the loopback interface. */
final class RealSpark {
    static final Path PROJECT = Path.of(System.getProperty("sluice.root"));

    /** The property that runs every case, which takes many minutes. */
    static final String ALL = "sluice.spark.all";

    static final boolean RUNS_ALL = Boolean.getBoolean(ALL);

    private static @Nullable String program;

    private RealSpark() {}

    static synchronized String program() {
        if (program == null) {
            program = System.getProperty("sluice.spark.submit", "");
        }
        if (program.isEmpty()) {
            try {
                Process tools = new ProcessBuilder(PROJECT.resolve("bin/tools").toString(), "spark")
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                program = new String(tools.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return program;
    }

    /** Nothing of the user's own, such as keys. */
    static Map<String, String> environment() {
        return Map.of(
                "PATH",
                System.getenv("PATH"),
                "JAVA_HOME",
                System.getProperty("sluice.spark.java", System.getProperty("java.home")),
                "LC_ALL",
                "C.UTF-8",
                "AWS_EC2_METADATA_DISABLED",
                "true");
    }

    /** For small data. Some would change results, if the driver let them. */
    static List<String> arguments(String master) {
        return List.of(
                "--master=" + master,
                "--driver-java-options=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m",
                "--conf=spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "--conf=spark.sql.shuffle.partitions=3",
                "--conf=spark.sql.ansi.enabled=false",
                "--conf=spark.sql.session.timeZone=Asia/Tokyo",
                "--conf=spark.sql.files.ignoreMissingFiles=true");
    }
}
