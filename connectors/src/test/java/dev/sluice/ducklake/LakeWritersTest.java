package dev.sluice.ducklake;

import static dev.sluice.error.ErrorKind.TRY_AGAIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.dataset.Parallel;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Two sessions on one lake. */
class LakeWritersTest extends OnBothCatalogs {
    private static final String TABLE = """
            CREATE OR REPLACE TABLE t (part INT, id BIGINT) PARTITIONED BY (part); INSERT INTO t SELECT i // 100, i FROM range(200) r(i); INSERT INTO t VALUES (2, 200), (2, 201);
            """;

    @Test
    void aTransactionSeesOneSnapshotAndItsOwnChanges() {
        LakeSession first = open();
        LakeSession second = open();
        first.run(
                TABLE
                        + "BEGIN; INSERT INTO t SELECT 3, i FROM range(300, 320) r(i); UPDATE t SET id = -id WHERE part = 3 AND id < 315");
        second.run("DELETE FROM t WHERE id < 50; INSERT INTO t VALUES (0, 0); CHECKPOINT");

        assertThat(first.one("SELECT count(*), min(id) FROM t")).isEqualTo("222|-314");
        assertThat(second.one("SELECT count(*) FROM t")).isEqualTo("153");
        first.run("COMMIT");
        assertThat(second.one("SELECT count(*), count(DISTINCT rowid), max(rowid) < 1000 FROM t"))
                .isEqualTo("173|173|true");
        assertThat(second.lines("SELECT change_type, count(*) FROM table_changes('t', %1$d, %1$d) GROUP BY 1"
                        .formatted(second.snapshot())))
                .containsExactly("insert|20");
        audit();
    }

    @Test
    void changesToDifferentRowsBothCommit() {
        LakeSession first = open();
        LakeSession second = open();
        List<List<String>> pairs = List.of(
                List.of("INSERT INTO t VALUES (0, 1)", "INSERT INTO t SELECT 0, 1 FROM range(20)", "223"),
                List.of("INSERT INTO t VALUES (0, 1)", "DELETE FROM t", "1"),
                List.of(
                        "DELETE FROM t WHERE part = 0; INSERT INTO t VALUES (0, 1)",
                        "DELETE FROM t WHERE part = 1; INSERT INTO t SELECT 1, 1 FROM range(20)",
                        "23"),
                List.of("UPDATE t SET id = -1 WHERE id = 1", "UPDATE t SET id = -2 WHERE id = 2", "202"),
                List.of("DELETE FROM t WHERE id < 50", "DELETE FROM t WHERE id = 60", "151"),
                List.of("DELETE FROM t WHERE id = 200", "DELETE FROM t WHERE id = 201", "200"),
                List.of("INSERT INTO t VALUES (0, 1)", "CHECKPOINT; CREATE TABLE u (n INT)", "203"));
        for (List<String> pair : pairs) {
            first.run(TABLE + "BEGIN; " + pair.get(0));
            second.run(pair.get(1));
            first.run("COMMIT");
            assertThat(second.one("SELECT count(*), count(DISTINCT rowid) FROM t"))
                    .as(pair.toString())
                    .isEqualTo(pair.get(2) + "|" + pair.get(2));
        }
        audit();
    }

    @Test
    void bothMayReplaceAViewByTheSame() {
        LakeSession first = open();
        String job = "CREATE OR REPLACE VIEW v AS FROM lake.t; INSERT INTO t VALUES (0, 1);";
        first.run(TABLE + job + "BEGIN;" + job);
        open().run(job);
        assertThat(first.one("COMMIT; SELECT count(*) FROM v")).isEqualTo("205");
    }

    @Test
    void aTrueConflictFailsTheLaterCommitAndLeavesNothingOfIt() {
        LakeSession first = open();
        LakeSession second = open();
        String upsert =
                "MERGE INTO t USING (SELECT 999 AS id) s USING (id) WHEN NOT MATCHED THEN INSERT VALUES (9, 999)";
        first.run("COPY (SELECT 5 AS part, 5 AS id) TO '" + folder.resolve("old.parquet") + "'");
        String register = "CALL add_data_files('t', '" + folder.resolve("old.parquet") + "')";
        List<List<String>> pairs = List.of(
                List.of(register, register, "registered the same files"),
                List.of(
                        "UPDATE t SET id = -1 WHERE id = 1",
                        "DELETE FROM t WHERE id = 1",
                        "deleted, updated or compacted"),
                List.of("DELETE FROM t WHERE id < 20", "DELETE FROM t WHERE id BETWEEN 50 AND 70", "in the same file"),
                List.of(
                        "DELETE FROM t WHERE id = 200",
                        "UPDATE t SET part = 5 WHERE id = 200",
                        "deleted, updated or compacted"),
                List.of("DELETE FROM t WHERE id = 200", "CHECKPOINT", "compacted"),
                List.of(upsert, upsert, "added rows"),
                List.of(
                        "DELETE FROM t WHERE part = 7; INSERT INTO t SELECT 7, 1 FROM range(20)",
                        "INSERT INTO t SELECT 7, 1 FROM range(20)",
                        "added rows"),
                List.of("INSERT INTO t SELECT 0, 1 FROM range(20)", "ALTER TABLE t ADD n INT", "altered \"t\""),
                List.of("INSERT INTO t VALUES (0, 1)", "CREATE OR REPLACE TABLE t (n INT)", "dropped \"t\""),
                List.of("ALTER TABLE t ADD a INT", "ALTER TABLE t ADD b INT", "altered \"t\""),
                List.of("ALTER TABLE t ALTER id SET NOT NULL", "INSERT INTO t VALUES (0, NULL)", "added rows"),
                List.of("CREATE TABLE u AS FROM range(20)", "CREATE VIEW U AS SELECT 1", "created"),
                List.of("CREATE TABLE s.x (n INT)", "DROP SCHEMA s", "dropped the schema"),
                List.of("DROP SCHEMA s", "CREATE TABLE s.x (n INT)", "a schema that this one drops"));
        for (List<String> pair : pairs) {
            first.run(TABLE + "CREATE SCHEMA IF NOT EXISTS s");
            List<String> before = lake.files();
            first.run("BEGIN; " + pair.get(0));
            List<String> own =
                    lake.files().stream().filter(key -> !before.contains(key)).toList();
            second.run(pair.get(1));
            long snapshot = second.snapshot();

            first.fails("COMMIT", TRY_AGAIN, "conflict", pair.get(2));
            assertThat(first.snapshot()).isEqualTo(snapshot);
            assertThat(lake.files()).noneMatch(own::contains);
        }
    }

    @Test
    void rowsThatUpkeepHasMovedDoNotShowAgainToTheTransactionThatDeletedThem() {
        LakeSession first = open();
        first.run(TABLE + "BEGIN; DELETE FROM t WHERE id = 200");
        open().run("CHECKPOINT");
        first.fails("FROM t", TRY_AGAIN, "conflict");
    }

    @Test
    void writersOfOneProcessCanAllCreateTheLakeAndInsert() {
        List<LakeSession> sessions = Parallel.map(List.of(0, 1, 2, 3), _ -> new LakeSession(lake));
        sessions.getFirst().run("CREATE TABLE t (n BIGINT)");
        Parallel.forEach(sessions, session -> {
            try (session) {
                IntStream.range(0, 10)
                        .forEach(i -> session.run("INSERT INTO t FROM range(" + (i % 5 == 0 ? 20 : 1) + ")"));
            }
        });
        assertThat(open().one("SELECT count(*), count(DISTINCT rowid), count(DISTINCT snapshot_id) FROM t"))
                .isEqualTo("192|192|40");
        audit();
    }
}
