package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.statement.Settings;
import dev.sluice.testkit.DuckDb;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** For a longer search, set {@code -Dsluice.queries} and {@code -Dsluice.seed}. */
class WindowTest {
    @Test
    void randomQueriesAgreeWithDuckDb() {
        RandomWindows queries = new RandomWindows(Long.getLong("sluice.seed", 1));
        List<TestSession> sessions =
                List.of(new TestSession(Settings.defaults(1).withOptimize(false)), small(8));
        for (int rows : new int[] {200, 9000}) {
            try (DuckDb duck = new DuckDb()) {
                duck.execute(RandomWindows.view(rows).replace("CREATE VIEW", "CREATE TABLE"));
                sessions.forEach(
                        session -> session.run(RandomWindows.view(rows).replace("CREATE", "CREATE OR REPLACE")));
                for (int i = Integer.getInteger("sluice.queries", 80) / (rows > 1000 ? 4 : 1); i > 0; i--) {
                    String query = queries.next();
                    DuckDb.Result expected = duck.query(query);
                    sessions.forEach(session -> session.assertGives(query, expected));
                }
            }
        }
    }

    @Test
    void largeInputsSpillAndAgreeWithDuckDb() {
        List<String> values = List.of(
                "sum(n) OVER (ORDER BY shuffled ROWS BETWEEN 100000 PRECEDING AND 5 FOLLOWING) + rank() OVER (ORDER BY shuffled)",
                "lag(n, 200000, 0) OVER (PARTITION BY few ORDER BY shuffled) + count(DISTINCT d) OVER (PARTITION BY few)",
                "row_number() OVER (PARTITION BY shuffled % 300000 ORDER BY s, id)",
                "quantile_disc(n, 0.5) OVER (ORDER BY shuffled ROWS 100 PRECEDING)");
        List<String> queries = new ArrayList<>();
        values.forEach(value ->
                queries.add("SELECT sum(id * v) AS a, max(s) AS b FROM (SELECT id, s, " + value + " AS v FROM t)"));
        queries.add("SELECT few, median(shuffled) AS a, mode(least(id, 499000)) AS b, last(s ORDER BY shuffled) AS c"
                + " FROM t GROUP BY few");
        queries.add("SELECT sum(length(ids) * k) AS a, max(ids) AS b FROM (SELECT shuffled % 5000 AS k,"
                + " string_agg(id, ',' ORDER BY s, shuffled) AS ids FROM t GROUP BY k)");
        assertSpillsAndAgrees(RandomWindows.view(500_000), queries, 6);
    }

    @Test
    void keepingTheLatestOfLongStringsSpills() {
        String view = "CREATE VIEW t AS SELECT i AS id, i * 7919 % 50000 AS k, i || '" + "x".repeat(1000)
                + "' AS s FROM range(70000) r(i)";
        String summary = "SELECT count(*) AS a, sum(id) AS b, max(s) AS c FROM (%s)";
        assertSpillsAndAgrees(
                view,
                List.of(
                        summary.replace("%s", "SELECT DISTINCT ON (k) * FROM t ORDER BY k, id DESC"),
                        summary.replace(
                                "%s", "FROM t QUALIFY row_number() OVER (PARTITION BY k ORDER BY id DESC) = 1")),
                48);
    }

    @Test
    void filtersPassOnlyOnPartitionKeysAndKeepingTheLatestNeedsNoWindow() {
        TestSession session = new TestSession();
        String numbered =
                "EXPLAIN FROM (SELECT id, dt, k, row_number() OVER (PARTITION BY k, dt ORDER BY ts) AS rn FROM lake('t')) ";

        assertThat(session.lines(numbered + "WHERE k > 1 AND id > 2"))
                .containsSubsequence("Filter", "id > 2", "Window row_number() by k, dt order ts", "Scan", "k > 1");
        assertThat(session.lines(numbered + "WHERE rn = 1"))
                .contains("First 1 rows by k, dt order ts")
                .doesNotContain("Window");
    }

    @Test
    void callsWithOnePartitioningAndOrderShareASort() {
        String plan = new TestSession()
                .lines("EXPLAIN SELECT rank() OVER w, lag(s) OVER w, sum(id) OVER (PARTITION BY k)"
                        + " FROM lake('t') WINDOW w AS (PARTITION BY k ORDER BY ts)");

        assertThat(plan).containsOnlyOnce("Window ");
    }

    private static void assertSpillsAndAgrees(String view, List<String> queries, int megabytes) {
        try (DuckDb duck = new DuckDb()) {
            duck.execute(view);
            for (String query : queries) {
                TestSession session = small(megabytes);
                session.run(view);
                session.assertGives(query, duck.query(query));
                assertThat(session.memory.spillSpace().written()).as(query).isPositive();
            }
        }
    }

    private static TestSession small(int megabytes) {
        TestSession session = new TestSession(Settings.defaults(4));
        session.memory.setLimit((long) megabytes << 20);
        return session;
    }
}
