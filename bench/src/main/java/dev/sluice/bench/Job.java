package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A job of {@code bench/jobs}, which reads the lake's bucket and writes under {@code out/} in it. */
record Job(String name) {
    static final List<String> ALL = List.of("daily", "backfill", "customers", "nightly", "dedupe");

    private static final String LAKE_URL = "s3://" + ServedLake.BUCKET + "/";

    /** The small job measures start-up, and stays out of the mean. */
    boolean isLarge() {
        return !name.equals("daily");
    }

    Path file() {
        return Tools.BENCH.resolve("jobs/" + name + ".sql");
    }

    String text() throws IOException {
        return Files.readString(file());
    }

    String onLocalFiles(Path lake, Path output) throws IOException {
        return onLocalFiles(text(), lake, output);
    }

    static String onLocalFiles(String sql, Path lake, Path output) {
        return sql.replace(LAKE_URL + "out/", Sql.escape(output) + "/").replace(LAKE_URL, Sql.escape(lake) + "/");
    }
}
