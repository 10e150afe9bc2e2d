package dev.sluice.ducklake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.TestLake;
import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Checks what other engines rely on, with DuckDB reading the files: sizes, counts, field ids, bounds, the order of deletes, and that
 * no row is deleted twice. It covers top-level columns without parts.
 */
final class CatalogAudit {
    private final TestLake lake;
    private final Path copy;
    private final DuckDb duck;

    private CatalogAudit(TestLake lake, Path copy, DuckDb duck) {
        this.lake = lake;
        this.copy = copy;
        this.duck = duck;
    }

    static void check(TestLake lake, Path folder) {
        Path copy = folder.resolve("audit");
        lake.minio.download(lake.bucket, "lake/", copy);
        try (DuckDb duck = new DuckDb()) {
            CatalogAudit audit = new CatalogAudit(lake, copy, duck);
            lake.catalog(
                            "SELECT table_id, s.path || t.path AS folder FROM ducklake_table t JOIN ducklake_schema s USING (schema_id) WHERE t.end_snapshot IS NULL")
                    .forEach(table -> audit.checkTable(table.get("table_id"), table.get("folder")));
        } finally {
            Folders.delete(copy);
        }
        assertThat(
                        lake.lines(
                                "SELECT snapshot_id FROM ducklake_snapshot EXCEPT SELECT snapshot_id FROM ducklake_snapshot_changes"))
                .isEmpty();
    }

    private void checkTable(String table, String folder) {
        List<Map<String, String>> stats =
                lake.catalog("SELECT * FROM ducklake_file_column_stats WHERE table_id = " + table);
        List<Map<String, String>> totals = lake.catalog(
                "SELECT * FROM ducklake_table_column_stats JOIN ducklake_column USING (table_id, column_id) WHERE end_snapshot IS NULL AND table_id = "
                        + table);
        Set<String> deleted = new HashSet<>();
        for (Map<String, String> file :
                lake.catalog("SELECT * FROM ducklake_data_file WHERE mapping_id IS NULL AND table_id = " + table)) {
            String path = checkContent(folder, file, "record_count");
            for (List<String> column : duck.rows("SELECT name, field_id FROM parquet_schema(" + path
                    + ") WHERE num_children IS NULL AND name IN (SELECT column_name FROM (DESCRIBE FROM read_parquet("
                    + path + ")))")) {
                String values = "(SELECT " + QuotedNames.quote(column.get(0)) + " AS v FROM read_parquet(" + path
                        + ", hive_partitioning = false))";
                stats.stream()
                        .filter(row -> row.get("data_file_id").equals(file.get("data_file_id"))
                                && row.get("column_id").equals(column.get(1)))
                        .forEach(row -> checkExact(values, row));
                totals.stream()
                        .filter(row -> row.get("column_id").equals(column.get(1)))
                        .forEach(row -> checkCovered(values, row));
            }
        }
        for (Map<String, String> file : lake.catalog("SELECT * FROM ducklake_delete_file WHERE table_id = " + table)) {
            List<Long> places =
                    duck
                            .rows("SELECT pos FROM read_parquet(" + checkContent(folder, file, "delete_count") + ")")
                            .stream()
                            .map(row -> Long.valueOf(row.getFirst()))
                            .toList();
            assertThat(places).isSorted().doesNotHaveDuplicates();
            if (file.get("end_snapshot") == null) {
                assertThat(deleted.add(file.get("data_file_id")))
                        .as("one delete file for each data file")
                        .isTrue();
                places.forEach(place -> deleted.add(file.get("data_file_id") + "|" + place));
            }
        }
        try {
            lake.lines("SELECT file_id, row_id FROM ducklake_inlined_delete_" + table)
                    .forEach(place -> assertThat(deleted.add(place))
                            .as("deleted once: " + place)
                            .isTrue());
        } catch (IllegalStateException e) {
            assertThat(e.getCause()).hasMessageContaining("ducklake_inlined_delete_");
        }
    }

    private String checkContent(String folder, Map<String, String> file, String rows) {
        Path local = copy.resolve(folder + file.get("path"));
        try {
            byte[] bytes = Files.readAllBytes(local);
            assertThat(file.get("file_size_bytes")).isEqualTo(String.valueOf(bytes.length));
            assertThat(file.get("footer_size"))
                    .isEqualTo(String.valueOf(ByteBuffer.wrap(bytes)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getInt(bytes.length - 8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String path = DuckDb.literal(local);
        assertThat(duck.rows("SELECT count(*) FROM read_parquet(" + path + ")").getFirst())
                .containsExactly(file.get(rows));
        return path;
    }

    private static String bound(Map<String, String> row, String column) {
        return row.get(column) == null ? "NULL" : DuckDb.literal(row.get(column));
    }

    private void checkExact(String values, Map<String, String> row) {
        List<String> found = duck.rows(
                        "SELECT count(v), count(*) - count(v), any_value(typeof(v)), bool_or(v::VARCHAR IN ('nan', '-nan')), max(strlen(v::VARCHAR)) <= 256 FROM "
                                + values)
                .getFirst();
        assertThat(found.subList(0, 2))
                .as(row.toString())
                .containsExactly(row.get("value_count"), row.get("null_count"));
        String type = found.get(2);
        if (type.equals("FLOAT") || type.equals("DOUBLE")) {
            assertThat(row.get("contains_nan")).isEqualTo("true".equals(found.get(3)) ? "1" : "0");
        }
        if (row.get("min_value") != null && "true".equals(found.get(4))) {
            UnaryOperator<String> typed = text -> type.equals("BLOB")
                    ? "unhex(" + text + ")"
                    : text + (type.equals("FLOAT") ? "::DOUBLE::FLOAT" : "::" + type);
            assertThat(duck.rows("SELECT min(v) = " + typed.apply(bound(row, "min_value")) + " AND max(v) = "
                                    + typed.apply(bound(row, "max_value")) + " FROM " + values
                                    + " WHERE v::VARCHAR NOT IN ('nan', '-nan') OR typeof(v) = 'VARCHAR'")
                            .getFirst())
                    .as(row.toString())
                    .containsExactly("true");
        }
    }

    private void checkCovered(String values, Map<String, String> row) {
        String type = LakeColumn.of(1, 1, "v", row.get("column_type"), true, null, LakeColumn.Default.NONE, List.of())
                .type()
                .toString();
        UnaryOperator<String> typed = text -> type.equals("BLOB") ? "unhex(" + text + "::VARCHAR)" : text + "::" + type;
        assertThat(duck.rows("SELECT count(*) FROM " + values + " WHERE CASE WHEN v IS NULL THEN "
                                + row.get("contains_null").equals("0")
                                + " WHEN v::VARCHAR IN ('nan', '-nan') AND typeof(v) <> 'VARCHAR' THEN "
                                + "0".equals(row.get("contains_nan"))
                                + " ELSE (v::" + type + " BETWEEN " + typed.apply(bound(row, "min_value")) + " AND "
                                + typed.apply(bound(row, "max_value")) + ") IS NOT TRUE END")
                        .getFirst())
                .as(row.toString())
                .containsExactly("0");
    }
}
