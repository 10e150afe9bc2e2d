package dev.sluice.bench;

import dev.sluice.testkit.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code LocalDuckDb FILE} runs a job on DuckDB 2.0 and prints its seconds, without the start of JVM and driver. */
public final class LocalDuckDb {
    private LocalDuckDb() {}

    /** Runs a script in a process of its own, for its peak memory, and gives the time that the process prints. */
    static Outcome measure(Stopwatch stopwatch, String log, String script) throws IOException, InterruptedException {
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                LocalDuckDb.class.getName(),
                script);
        Outcome outcome = stopwatch.run(log, command, Map.of());
        return outcome instanceof Outcome.Finished finished
                ? new Outcome.Finished(
                        Double.parseDouble(
                                Files.readAllLines(stopwatch.stdout(log)).getLast()),
                        finished.peakBytes(),
                        null)
                : outcome;
    }

    public static void main(String[] arguments) throws IOException {
        String job = Files.readString(Path.of(arguments[0]));
        try (DuckDb duck = new DuckDb()) {
            long start = System.nanoTime();
            duck.execute(job);
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
