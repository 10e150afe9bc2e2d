package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.statement.Outcome;
import dev.sluice.statement.Settings;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {
    /** About 50 bytes a row that do not compress well. */
    private static final String ROWS =
            "SELECT i, i * 7919 % 1000003 AS k, (i * 2654435761)::VARCHAR || '-' || (i * 40503 % 999983) * i || '-padding' AS s FROM range(%d) t(i)";

    private static String rows(int count) {
        return ROWS.replace("%d", String.valueOf(count));
    }

    @Test
    void aTableManyTimesTheBudgetSpillsAndKeepsItsOrder(@TempDir Path folder) {
        TestSession session =
                new TestSession(Settings.defaults(4).withTemp(folder.toString(), 1L << 30), TestSession.TINY_BUDGET);
        session.run("CREATE TABLE t AS " + rows(1_000_000));
        session.run("INSERT INTO t SELECT i + 1000000, k, s FROM t");
        assertThat(session.outcome).returns(Outcome.Kind.TABLE, Outcome::kind).returns(1_000_000L, Outcome::rows);

        String summary = "SELECT count(*), sum(k), sum(length(s)), max(s) FROM ";
        assertThat(session.run(summary + "t WHERE i >= 1000000").rows())
                .isEqualTo(session.run(summary + "(" + rows(1_000_000) + ")").rows());
        assertThat(session.lines("SELECT i FROM t WHERE i % 9973 = 0"))
                .isEqualTo(session.lines("FROM range(0, 2000000, 9973)"));
        ScanStatistics scan = statisticsOf(session, "SELECT s FROM t WHERE i = 1500000");
        assertThat(scan.rowGroupsRead()).isEqualTo(1);
        assertThat(scan.bytesSkipped()).isGreaterThan(8 * TestSession.TINY_BUDGET);
        session.close();
    }

    @Test
    void spillSpaceIsFreedByDropByReplacingAndByFailure(@TempDir Path folder) {
        TestSession session =
                new TestSession(Settings.defaults(2).withTemp(folder.toString(), 30L << 20), TestSession.TINY_BUDGET);
        for (int i = 0; i < 3; i++) {
            session.run("CREATE TABLE t AS " + rows(600_000) + "; CREATE OR REPLACE TABLE t AS SELECT 1");
            assertThat(session.failure("CREATE OR REPLACE TABLE t AS " + rows(5_000_000)))
                    .hasMessageContaining("Out of spill space in the table t")
                    .returns(ErrorKind.MEMORY, SluiceException::kind);
            assertThat(session.lines("FROM t")).isEqualTo("1");
            session.run("DROP TABLE t; CREATE TABLE t AS " + rows(600_000) + "; DROP TABLE t");
            assertThat(session.memory.used()).isZero();
        }
    }

    @Test
    void aFailedInsertKeepsNeitherRowsNorMemory() {
        TestSession session = new TestSession();
        session.run("CREATE TABLE t (i BIGINT NOT NULL); INSERT INTO t VALUES (1)");
        long held = session.memory.used();
        session.failure("INSERT INTO t SELECT nullif(i, 300000) FROM range(400000) r(i)");
        session.failure(
                "INSERT INTO t SELECT (CASE WHEN i = 300000 THEN 'x' ELSE '1' END)::BIGINT FROM range(400000) r(i)");
        assertThat(session.memory.used()).isEqualTo(held);
        assertThat(session.lines("FROM t")).isEqualTo("1");
    }

    @Test
    void smallInsertsAreMergedInOrder() {
        TestSession session = new TestSession(Settings.defaults(1));
        session.run("CREATE TABLE t (i BIGINT, s VARCHAR DEFAULT 'text')");
        for (int i = 0; i < 2100; i++) {
            session.run("INSERT INTO t (i) VALUES (" + i + ")");
        }
        assertThat(session.lines("SELECT i FROM t")).isEqualTo(session.lines("FROM range(2100)"));
        assertThat(statisticsOf(session, "FROM t").rowGroupsRead()).isEqualTo(2);
        assertThat(session.memory.used()).isLessThan(64 * 1024);
    }

    @Test
    void aDefaultIsComputedForEachRow() {
        TestSession session = new TestSession();
        session.run("CREATE TABLE t (i BIGINT, r DOUBLE DEFAULT random())");
        session.run("INSERT INTO t (i) FROM range(3); INSERT INTO t VALUES (3, DEFAULT), (4, DEFAULT)");
        assertThat(session.lines("SELECT count(DISTINCT r) FROM t")).isEqualTo("5");
    }

    @Test
    void aTableCanBeCopied() {
        TestSession session = new TestSession();
        session.run("CREATE TABLE t AS FROM range(3); COPY t TO 'out.parquet'");
        assertThat(session.connector.targetEvents).containsExactly("append 3", "finish 3", "close");
    }

    private static ScanStatistics statisticsOf(TestSession session, String query) {
        session.run(query);
        return session.outcome.scans().getFirst().statistics();
    }
}
