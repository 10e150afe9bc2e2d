package dev.sluice.ducklake;

import static dev.sluice.error.ErrorKind.DATA;
import static dev.sluice.error.ErrorKind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.SharedFiles;
import dev.sluice.testkit.TestLake;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.RoaringBitmap;

/** What DuckDB's extension writes and Sluice does not, put into the catalog by hand as the format describes it. */
class OtherWritersTest extends OnBothCatalogs {

    private LakeSession tableWithThreeMoreSnapshots() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t AS FROM range(100) r(n); CREATE VIEW a AS SELECT 1; CREATE VIEW b AS SELECT 1; CREATE VIEW c AS SELECT 1");
        return session;
    }

    private void listDeletes(String name, String format, byte[] content, int count) {
        lake.minio.put(lake.bucket, "lake/main/t/" + name, content);
        lake.catalog("DELETE FROM ducklake_delete_file");
        lake.catalog(
                "INSERT INTO ducklake_delete_file VALUES (1, 1, 2, NULL, 0, '%s', true, '%s', %d, %d, NULL, NULL, NULL)"
                        .formatted(name, format, count, content.length));
        lake.catalog("UPDATE ducklake_snapshot SET next_file_id = 2 WHERE snapshot_id > 1");
    }

    private static List<String> counts(LakeSession session) {
        return IntStream.rangeClosed(1, 4)
                .mapToObj(snapshot -> session.one("SELECT count(*) FROM t AT (VERSION => " + snapshot + ")"))
                .toList();
    }

    private byte[] parquetOf(String query) throws IOException {
        Path file = folder.resolve("made.parquet");
        try (DuckDb duck = new DuckDb()) {
            duck.execute("COPY (" + query + ") TO " + DuckDb.literal(file));
        }
        return Files.readAllBytes(file);
    }

    @Test
    void aDeleteFileMayNameTheSnapshotOfEachRow() throws IOException {
        LakeSession session = tableWithThreeMoreSnapshots();
        listDeletes(
                "d.parquet",
                "parquet",
                parquetOf(
                        "SELECT 'x' AS file_path, i AS pos, 2 + i % 2 * 2 AS _ducklake_internal_snapshot_id FROM range(10) r(i)"),
                10);
        assertThat(counts(session)).containsExactly("100", "95", "95", "90");

        session.run("DELETE FROM t WHERE n < 50");
        assertThat(counts(session)).containsExactly("100", "95", "95", "90");
        assertThat(session.lines("SELECT snapshot_id, count(*) FROM table_changes('t', 2, 5) GROUP BY 1 ORDER BY 1"))
                .containsExactly("2|5", "4|5", "5|40");
        listDeletes("e.parquet", "parquet", parquetOf("SELECT 'x', 100::BIGINT"), 1);
        session.fails("FROM t", DATA, "e.parquet", "names a row");
    }

    @Test
    void deletionVectorsAreRead() throws IOException {
        LakeSession session = tableWithThreeMoreSnapshots();
        byte[] few = vector(RoaringBitmap.bitmapOf(1, 5));
        listDeletes("d.puffin", "puffin", few, 2);
        assertThat(counts(session)).containsExactly("100", "98", "98", "98");

        byte[] more = vector(RoaringBitmap.bitmapOfRange(0, 30));
        String blob =
                "{\"type\": \"deletion-vector-v1\", \"fields\": [1], \"properties\": {\"ducklake-snapshot-id\": \"%d\"}, \"offset\": %d}";
        byte[] footer = ("{\"blobs\": [" + blob.formatted(2, 4) + ", " + blob.formatted(4, 4 + few.length) + "]}")
                .getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        byte[] magic = "PFA1".getBytes(StandardCharsets.UTF_8);
        List.of(
                        magic,
                        few,
                        more,
                        magic,
                        footer,
                        ByteBuffer.allocate(8)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(footer.length)
                                .array(),
                        magic)
                .forEach(file::writeBytes);
        listDeletes("e.puffin", "puffin", file.toByteArray(), 30);
        assertThat(counts(session)).containsExactly("100", "98", "98", "70");

        few[few.length - 5] ^= 1;
        listDeletes("f.puffin", "puffin", few, 2);
        session.fails("FROM t", DATA, "f.puffin", "checksum");
    }

    private static byte[] vector(RoaringBitmap places) {
        ByteBuffer body = ByteBuffer.allocate(16 + places.serializedSizeInBytes())
                .putInt(0xD1D33964)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(1)
                .putInt(0);
        places.serialize(body);
        CRC32 checksum = new CRC32();
        checksum.update(body.flip());
        return ByteBuffer.allocate(body.capacity() + 8)
                .putInt(body.capacity())
                .put(body.flip())
                .putInt((int) checksum.getValue())
                .array();
    }

    @Test
    void inlinedRowsOfAnyTypeAndFilesWithoutIdsAreRead() throws IOException {
        LakeSession session = open();
        session.run("CREATE TABLE t (i INTERVAL, h HUGEINT, z TIMETZ, f DOUBLE)");
        String types = kind == TestLake.Kind.POSTGRES
                ? "i INTERVAL, h VARCHAR, z TIMETZ, f DOUBLE PRECISION"
                : "i VARCHAR, h VARCHAR, z VARCHAR, f VARCHAR";
        lake.catalog(
                "CREATE TABLE ducklake_inlined_data_1_1 (row_id BIGINT, begin_snapshot BIGINT, end_snapshot BIGINT, "
                        + types + ")");
        lake.catalog("INSERT INTO ducklake_inlined_data_tables VALUES (1, 'ducklake_inlined_data_1_1', 1)");
        lake.catalog(
                "INSERT INTO ducklake_inlined_data_1_1 VALUES (0, 1, NULL, '1 year 2 months -3 days 04:05:06.5', '-5', '12:30:00+02', '-inf')");
        byte[] file = parquetOf("SELECT INTERVAL 1 DAY AS a, 7::HUGEINT AS b");
        lake.minio.put(lake.bucket, "elsewhere.parquet", file);
        lake.catalog(
                "INSERT INTO ducklake_data_file VALUES (0, 1, 1, NULL, NULL, 's3://%s/elsewhere.parquet', false, 'parquet', 1, %d, NULL, 1, NULL, NULL, NULL, NULL)"
                        .formatted(lake.bucket, file.length));

        assertThat(session.lines("FROM t"))
                .containsExactly("1 day|7|null|null", "1 year 2 months -3 days 04:05:06.5|-5|12:30:00+02|-inf");
    }

    @Test
    void aColumnOfAnUnknownTypeIsRefusedOnlyWhereItIsUsed() {
        open().run("CREATE TABLE t AS SELECT i, 'x' AS v FROM range(20) r(i); CREATE TABLE u AS SELECT 1 AS n");
        lake.catalog("UPDATE ducklake_column SET column_type = 'variant' WHERE column_name = 'v'");
        LakeSession session = open();
        assertThat(session.one("CHECKPOINT; SELECT sum(i) FROM t")).isEqualTo("190");
        assertThatThrownBy(() -> session.run("FROM t")).hasMessageContaining("variant");
        session.fails("INSERT INTO t (i) VALUES (1)", USAGE, "variant");
    }

    @Test
    void theCatalogHasTheColumnsOfDuckDbsOwn() throws IOException, SQLException {
        open().run("CREATE TABLE test (i INT); INSERT INTO test VALUES (1)");
        Path theirs = folder.resolve("v04.db");
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(SharedFiles.find("ducklake/v04.db.gz")))) {
            Files.copy(packed, theirs);
        }
        Map<String, String> types = kind == TestLake.Kind.POSTGRES
                ? Map.of(
                        "BIGINT",
                        "int8",
                        "VARCHAR",
                        "varchar",
                        "BOOLEAN",
                        "bool",
                        "UUID",
                        "uuid",
                        "TIMESTAMP WITH TIME ZONE",
                        "timestamptz",
                        "INTEGER",
                        "int4")
                : Map.of(
                        "BIGINT",
                        "bigint",
                        "VARCHAR",
                        "varchar",
                        "BOOLEAN",
                        "bigint",
                        "UUID",
                        "varchar",
                        "TIMESTAMP WITH TIME ZONE",
                        "varchar",
                        "INTEGER",
                        "bigint");
        List<String> ours = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        try (Connection connection = lake.connect();
                ResultSet columns = connection.getMetaData().getColumns(null, null, "ducklake%", "%")) {
            while (columns.next()) {
                String table = columns.getString("TABLE_NAME");
                if (!table.endsWith("_pkey")) {
                    ours.add(table + "." + columns.getInt("ORDINAL_POSITION") + " " + columns.getString("COLUMN_NAME")
                            + " " + columns.getString("TYPE_NAME").toLowerCase(Locale.ROOT));
                    try (ResultSet key = connection.getMetaData().getPrimaryKeys(null, null, table)) {
                        keys.add(key.next() ? table + " " + key.getString("COLUMN_NAME") : "");
                    }
                }
            }
        }
        try (DuckDb duck = new DuckDb()) {
            duck.execute("ATTACH " + DuckDb.literal(theirs) + " AS theirs (READ_ONLY)");
            assertThat(ours)
                    .containsExactlyInAnyOrderElementsOf(duck
                            .rows(
                                    "SELECT table_name, column_index, column_name, data_type FROM duckdb_columns() WHERE database_name = 'theirs'")
                            .stream()
                            .map(row -> row.get(0).replace("data_1_1", "data_1_2") + "." + row.get(1) + " " + row.get(2)
                                    + " " + types.get(row.get(3)))
                            .toList());
            assertThat(keys.stream().filter(key -> !key.isEmpty()).distinct())
                    .containsExactlyInAnyOrderElementsOf(duck
                            .rows(
                                    "SELECT table_name || ' ' || constraint_column_names[1] FROM duckdb_constraints() WHERE constraint_type = 'PRIMARY KEY'")
                            .stream()
                            .map(List::getFirst)
                            .toList());
        }
        assertThat(lake.lines("SELECT * FROM ducklake_column"))
                .containsExactly("1|1|null|1|1|i|int32|null|null|1|null|literal|duckdb");
        assertThat(lake.lines("SELECT changes_made FROM ducklake_snapshot_changes ORDER BY snapshot_id"))
                .containsExactly("created_schema:\"main\"", "created_table:\"main\".\"test\"", "inlined_insert:1");

        open().fails("ATTACH 'ducklake:" + theirs + "' AS old", USAGE, "is a DuckDB file", "COPY FROM DATABASE");
    }
}
