package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.ScanReport;
import dev.sluice.statement.Outcome;
import dev.sluice.statement.Settings;
import org.junit.jupiter.api.Test;

class ExplainAnalyzeTest {
    private final TestSession session = new TestSession(Settings.defaults(2), TestSession.TINY_BUDGET);

    /** Without what varies from run to run. */
    private String analyze(String sql) {
        return session.lines("EXPLAIN ANALYZE " + sql)
                .replaceAll(", [\\d.]+ ms", "")
                .replaceAll(" [\\d.]+ (bytes|.iB)", " _");
    }

    @Test
    void showsRowsMemoryAndChoicesOfEveryOperator() {
        session.run(
                "CREATE TABLE big AS SELECT i, i % 10 AS k FROM range(200000) t(i); CREATE TABLE few AS FROM range(3) t(k)");
        String plan = analyze(
                "SELECT k, count(*) AS n FROM big JOIN few USING (k) WHERE i < 1000 GROUP BY k ORDER BY k LIMIT 2");
        assertThat(plan.lines())
                .containsSubsequence(
                        "Result  (2 rows)",
                        "        Join inner on k = k -> [k]  (300 rows, peak _; builds the second input; its keys filter the other's scan)",
                        "          Scan table few -> [k]  (3 rows, peak _; read 1 row groups, _; skipped 0 row groups, _)");
        assertThat(plan).contains("by k  (3 rows, peak _)", "read 1 row groups, _; skipped 3 row groups");
        assertThat(session.outcome.kind()).isEqualTo(Outcome.Kind.EXPLAIN);
        assertThat(session.outcome.scans())
                .extracting(ScanReport::description)
                .containsExactly("table big", "table few");
    }

    @Test
    void showsWhatSpilled() {
        assertThat(analyze("SELECT count(*) FROM (SELECT DISTINCT i * 7919 FROM range(2000000) t(i))"))
                .containsPattern("Aggregate by .*\\(2000000 rows, peak _, spilled _\\)");
    }

    @Test
    void runsWhatWritesButExplainAloneDoesNot() {
        assertThat(session.lines("EXPLAIN CREATE TABLE t AS FROM range(3)")).startsWith("Insert into table t\n  Scan");
        assertThat(analyze("CREATE TABLE t AS FROM range(3)")).startsWith("Insert into table t  (3 rows, peak _)");
        session.run("EXPLAIN INSERT INTO t FROM t");
        assertThat(analyze("INSERT INTO t FROM t UNION ALL FROM t")).contains("Union all -> [range]  (6 rows)");
        assertThat(analyze("COPY t TO 'out.parquet'")).startsWith("Copy to ");
        assertThat(session.outcome).returns(Outcome.Kind.COPY, Outcome::kind).returns(9L, Outcome::rows);
        assertThat(session.connector.targetEvents).contains("finish 9");
    }

    @Test
    void refusesStatementsWithoutAPlan() {
        assertThat(session.failure("EXPLAIN ANALYZE SET threads = 1")).hasMessageContaining("EXPLAIN takes a query");
    }
}
