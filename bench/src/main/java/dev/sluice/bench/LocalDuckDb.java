package dev.sluice.bench;

import dev.sluice.testkit.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code LocalDuckDb FILE} runs a job on DuckDB 2.0 and prints its seconds, without the start of JVM and driver. */
public final class LocalDuckDb {
    private LocalDuckDb() {}

    public static void main(String[] arguments) throws IOException {
        String job = Files.readString(Path.of(arguments[0]));
        try (DuckDb duck = new DuckDb()) {
            long start = System.nanoTime();
            duck.execute(job);
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
