package dev.sluice.ducklake;

import static dev.sluice.error.ErrorKind.DATA;
import static dev.sluice.error.ErrorKind.TRY_AGAIN;
import static dev.sluice.error.ErrorKind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.publish.PublishSettings;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LakeUpkeepTest extends OnBothCatalogs {
    private static final String KEEP_NOTHING =
            "CALL set_option('expire_older_than', '0 seconds'); CALL set_option('delete_older_than', '0 seconds');";

    private List<String> parquetFiles() {
        return lake.files().stream().filter(key -> key.endsWith(".parquet")).toList();
    }

    @Test
    void byDefaultItCompactsButKeepsAllHistoryAndFiles() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t (n BIGINT); INSERT INTO t FROM range(20); INSERT INTO t FROM range(20, 40); INSERT INTO t VALUES (40)");
        lake.minio.put(lake.bucket, "lake/main/t/stray.parquet", new byte[1]);
        List<String> before = lake.files();
        List<String> rows = session.lines("SELECT rowid, snapshot_id, n FROM t ORDER BY n");
        session.run("CHECKPOINT");

        assertThat(session.lines("FROM list_files('t')")).hasSize(1);
        assertThat(session.lines("SELECT rowid, snapshot_id, n FROM t ORDER BY n"))
                .isEqualTo(rows);
        assertThat(session.one("SELECT count(*) FROM t AT (VERSION => 3)")).isEqualTo("40");
        assertThat(lake.files()).containsAll(before);
        long snapshot = session.snapshot();
        session.run("CHECKPOINT");
        assertThat(session.snapshot()).isEqualTo(snapshot);
        session.fails("BEGIN; CHECKPOINT", USAGE, "COMMIT first");
        audit();
    }

    @Test
    void withoutRetentionOnlyWhatTheNewestSnapshotSeesIsLeft() {
        LakeSession session = open();
        session.run("""
                CREATE SCHEMA s; CREATE TABLE s.gone AS FROM range(20); INSERT INTO s.gone VALUES (1); DELETE FROM s.gone WHERE range = 2; DROP SCHEMA s CASCADE;
                CREATE TABLE t AS FROM range(1000) r(n); DELETE FROM t WHERE n < 500; DELETE FROM t WHERE n < 990; INSERT INTO t VALUES (1)""");
        lake.minio.put(lake.bucket, "lake/main/t/stray.parquet", new byte[1]);
        assertThat(session.lines("CALL ducklake_expire_snapshots('lake', versions => [1, 2, 9], dry_run => true)"))
                .hasSize(2);
        assertThat(session.lines("CALL ducklake_delete_orphaned_files('lake', cleanup_all => true, dry_run => true)"))
                .containsExactly(lake.dataPath() + "main/t/stray.parquet");
        session.run(KEEP_NOTHING + "CHECKPOINT");

        assertThat(session.one("SELECT count(*), sum(n), (SELECT count(*) FROM snapshots()) FROM t"))
                .isEqualTo("11|9946|1");
        assertThat(lake.files()).hasSize(1);
        for (String table : List.of(
                "table",
                "schema",
                "column",
                "table_stats",
                "data_file",
                "file_column_stats",
                "snapshot_changes",
                "inlined_data_tables")) {
            assertThat(lake.lines("SELECT count(*) FROM ducklake_" + table))
                    .as(table)
                    .containsExactly("1");
        }
        assertThat(lake.lines("SELECT * FROM ducklake_files_scheduled_for_deletion"))
                .isEmpty();
        audit();
    }

    @Test
    void morePartitionsThanAreWrittenAtOnceAreCompactedInOneSnapshot() {
        try (LakeSession session = new LakeSession(lake.minio.environment(), 48L << 20, PublishSettings.DEFAULT)) {
            session.run(lake.attach() + "USE lake; CREATE TABLE t (part BIGINT, n BIGINT) PARTITIONED BY (part);"
                    + "INSERT INTO t SELECT i % 8, i FROM range(16) r(i);".repeat(2) + "CHECKPOINT");
            assertThat(session.snapshot()).isEqualTo(4);
            assertThat(session.one("SELECT count(DISTINCT filename), count(DISTINCT rowid), sum(n) FROM t"))
                    .isEqualTo("8|32|240");
        }
        audit();
    }

    @Test
    void aKeptSnapshotKeepsItsFiles() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t AS FROM range(100) r(n); DELETE FROM t WHERE n < 20; DELETE FROM t WHERE n < 40; DELETE FROM t; INSERT INTO t FROM range(30)");
        session.run("CALL expire_snapshots(versions => [1, 2, 4]); CALL cleanup_old_files(cleanup_all => true)");

        assertThat(session.one("SELECT count(*) FROM t AT (VERSION => 3)")).isEqualTo("60");
        assertThat(lake.files()).hasSize(3);
        session.fails("FROM table_changes('t', 3, 3)", DATA, "expired");
        session.fails("FROM table_changes('t', 3, 5)", DATA, "expired");
        assertThat(session.lines("FROM table_changes('t', 5, 5)")).hasSize(30);
        assertThat(session.lines("FROM table_changes('t', 6, 5)")).isEmpty();
    }

    @Test
    void aRunningWriterKeepsItsNewFilesAndThoseThatItReads() {
        LakeSession writer = open();
        LakeSession cleaner = open();
        writer.run(
                "CREATE TABLE source AS FROM range(100); CREATE TABLE t (n BIGINT); BEGIN; INSERT INTO t FROM range(50)");
        cleaner.run("DROP TABLE source;" + KEEP_NOTHING + "CHECKPOINT");

        writer.run("INSERT INTO t FROM source; COMMIT");
        cleaner.run("CHECKPOINT");
        assertThat(cleaner.one("SELECT count(*), sum(n) FROM t")).isEqualTo("150|6175");
        assertThat(lake.files()).hasSize(1);
    }

    @Test
    void aWriterThatWasTakenForDeadCannotCommit() throws InterruptedException {
        PublishSettings quick = new PublishSettings(
                Duration.ofMillis(200), "", false, () -> false, 64 << 20, PublishSettings.DEFAULT.series());
        try (LakeSession writer = new LakeSession(lake.minio.environment(), 1L << 28, quick)) {
            writer.run(lake.attach() + "CREATE TABLE lake.t (n BIGINT); BEGIN; INSERT INTO lake.t FROM range(50)");
            // As cleaning up does once a marker has been silent for too long.
            lake.files().stream()
                    .filter(key -> key.endsWith(".alive"))
                    .forEach(key -> lake.minio.put(lake.bucket, key, "dead".getBytes(StandardCharsets.UTF_8)));
            open().run(KEEP_NOTHING + "CHECKPOINT");
            assertThat(parquetFiles()).isEmpty();
            Thread.sleep(250);

            writer.fails("COMMIT", TRY_AGAIN, "silent");
            assertThat(writer.one("SELECT count(*) FROM lake.t")).isEqualTo("0");
        }
    }

    @Test
    void filesOfOthersInTheSameFolderAreLeftAlone() {
        LakeSession session = open();
        session.run("CREATE TABLE t AS FROM range(20); COPY t TO '" + lake.dataPath() + "exports/t.parquet'");
        session.run("ATTACH 'ducklake:" + folder.resolve("other.sqlite") + "' AS other (DATA_PATH '" + lake.dataPath()
                + "'); CREATE TABLE other.t AS FROM range(30)");
        session.run(KEEP_NOTHING + "CHECKPOINT lake");
        assertThat(parquetFiles()).hasSize(3);
        assertThat(session.one("SELECT count(*) FROM other.t WHERE range >= 0")).isEqualTo("30");
    }

    @Test
    void compactingAndMergingTakeLessMemoryThanTheRows() {
        try (LakeSession session = new LakeSession(lake.minio.environment(), 48L << 20, PublishSettings.DEFAULT)) {
            session.run(lake.attach() + "USE lake; CREATE TABLE t (n BIGINT, s VARCHAR) SORTED BY (n DESC)");
            for (int file = 0; file < 4; file++) {
                session.run("INSERT INTO t SELECT i * 4 + " + file
                        + ", repeat(md5(i::VARCHAR), 6) FROM range(100000) r(i)");
            }
            session.run("CHECKPOINT");
            assertThat(session.one(
                            "SELECT count(*), count(DISTINCT filename), bool_and(n = 399999 - file_row_number) FROM t"))
                    .isEqualTo("400000|1|true");
            session.run(
                    "MERGE INTO t USING (SELECT n + 1000 AS n, s FROM t) o USING (n) WHEN MATCHED THEN UPDATE SET s = upper(o.s) WHEN NOT MATCHED THEN INSERT");
            assertThat(session.one("SELECT count(*), count(DISTINCT n) FROM t")).isEqualTo("401000|401000");
        }
    }
}
