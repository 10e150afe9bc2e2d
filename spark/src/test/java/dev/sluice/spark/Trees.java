package dev.sluice.spark;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What jobs have left in a folder. */
final class Trees {
    private Trees() {}

    /** Files and folders in staging areas, other than those that stay for good. */
    static List<Path> leftovers(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(path -> path.toString().matches(".*/_sluice/.*/\\p{XDigit}{16}.*"))
                    .toList();
        }
    }

    /** The content of each published file, by its path without the attempt. DuckDB reads Parquet. */
    static Map<String, Object> published(Path folder) throws IOException {
        Map<String, Object> contents = new TreeMap<>();
        try (DuckDb duck = new DuckDb()) {
            for (Path file : Folders.files(folder)) {
                String name = folder.relativize(file).toString().replaceAll("-\\p{XDigit}{17,}", "");
                if (!name.contains("_sluice/")) {
                    contents.put(name, name.endsWith(".parquet") ? parquet(duck, file) : Files.readString(file));
                }
            }
        }
        return contents;
    }

    private static List<Object> parquet(DuckDb duck, Path file) {
        String path = DuckDb.literal(file);
        return List.of(
                duck.query("FROM read_parquet(" + path + ", hive_partitioning = false)")
                        .sorted(),
                duck.rows("SELECT name, type, repetition_type, field_id FROM parquet_schema(" + path + ") OFFSET 1"),
                duck.rows("SELECT DISTINCT compression FROM parquet_metadata(" + path + ")"));
    }
}
