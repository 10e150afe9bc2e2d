package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The command line in a JVM of its own, in a folder that relative paths start from. */
final class Command {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    final Process process;
    private final Path log;

    Command(Path folder, Map<String, String> environment, List<String> arguments) throws IOException {
        log = Files.createTempFile("sluice-spark-test", ".log");
        log.toFile().deleteOnExit();
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1", "-Xmx1g"));
        command.addAll(List.of(
                "--enable-native-access=ALL-UNNAMED",
                "-Dsluice.lease.ms=" + environment.getOrDefault("LEASE_MS", "10000")));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.sluice.cli.Main"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(Files.createDirectories(folder).toFile());
        builder.environment().clear();
        builder.environment().putAll(RealSpark.environment());
        builder.environment().putAll(environment);
        process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    /** Runs a job that has this text. */
    static Command run(Path folder, Map<String, String> environment, String sql, List<String> options)
            throws IOException {
        Command command = new Command(
                folder,
                environment,
                Stream.concat(Stream.of("run", "-"), options.stream()).toList());
        try (var in = command.process.outputWriter(StandardCharsets.UTF_8)) {
            in.write(sql);
        }
        return command;
    }

    static List<String> onSpark(Object program, String master, String... more) {
        List<String> options = new ArrayList<>(List.of("--engine", "spark", "--spark-submit", program.toString()));
        RealSpark.arguments(master).forEach(argument -> options.add("--spark-arg=" + argument));
        options.addAll(List.of(more));
        return options;
    }

    /** An executable shell script. */
    static Path script(Path file, String text) throws IOException {
        Files.writeString(file, "#!/usr/bin/env bash\n" + text);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    /** Gives all that it printed. */
    String endsWith(int exitCode) throws IOException, InterruptedException {
        if (!process.waitFor(PATIENCE)) {
            process.destroy();
        }
        assertThat(process.waitFor()).as(Files.readString(log)).isEqualTo(exitCode);
        return Files.readString(log);
    }

    void await(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(process.isAlive() && System.nanoTime() < deadline)
                    .as(Files.readString(log))
                    .isTrue();
            Thread.sleep(50);
        }
    }
}
