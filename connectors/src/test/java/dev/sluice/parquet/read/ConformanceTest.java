package dev.sluice.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Apache's conformance files: every column of a supported type reads as in DuckDB, or the file is refused for its reason. */
class ConformanceTest {
    private static final Map<String, String> REFUSED = Map.of(
            "corrupt-checksum", "checksum",
            "encrypted", "encrypted",
            "lz4", "LZ4",
            "dict-malformed", "corrupt page");

    /** DuckDB cannot read the first two, and wraps the third's far dates. */
    private static final Set<String> WITHOUT_ORACLE =
            Set.of("byte_stream_split_extended.gzip.parquet", "map_no_value.parquet", "int96_from_spark.parquet");

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        try (Stream<Path> files = Files.list(SharedFiles.find("parquet-testing"))) {
            return files
                    .filter(file -> file.toString().contains(".parquet")
                            && !WITHOUT_ORACLE.contains(file.getFileName().toString()))
                    .sorted()
                    .toList()
                    .stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
        }
    }

    private static void check(Path file) {
        String from = " FROM read_parquet('" + file + "')";
        Optional<String> refusal = REFUSED.keySet().stream()
                .filter(file.getFileName().toString()::contains)
                .findFirst();
        if (refusal.isPresent()) {
            new Reading().assertDataError("SELECT *" + from, file.getFileName().toString(), REFUSED.get(refusal.get()));
            return;
        }
        try (DuckDb duck = new DuckDb()) {
            for (List<String> column : duck.query(
                            "SELECT column_name, column_type FROM (DESCRIBE SELECT *" + from + ")")
                    .rows()) {
                String query = "SELECT \"" + column.get(0) + "\"" + from;
                if (column.get(1).matches(".*\\[]|(STRUCT|MAP).*")) {
                    assertThatThrownBy(() -> new Reading().query(query))
                            .hasMessageContainingAll(column.get(0), "nested");
                } else {
                    // Sluice prints NaN without a sign.
                    assertThat(new Reading().query(query).toString())
                            .as(query)
                            .isEqualTo(duck.query(query).toString().replace("-nan", "nan"));
                }
            }
        }
    }

    @Test
    void byteStreamSplitGivesWhatPlainDoes() {
        String from = " FROM '" + SharedFiles.find("parquet-testing/byte_stream_split_extended.gzip.parquet") + "'";
        for (String type : List.of("float16", "float", "double", "int32", "int64", "flba5", "decimal")) {
            assertThat(new Reading().column("SELECT " + type + "_byte_stream_split" + from))
                    .hasSize(200)
                    .isEqualTo(new Reading().column("SELECT " + type + "_plain" + from));
        }
    }

    @Test
    void int96KeepsDatesOutsideTheRangeOfNanoseconds() {
        assertThat(new Reading()
                        .column("FROM '" + SharedFiles.find("parquet-testing/int96_from_spark.parquet") + "' LIMIT 3"))
                .containsExactly("2024-01-01 20:34:56.123456", "2024-01-01 01:00:00", "9999-12-31 03:00:00");
    }
}
