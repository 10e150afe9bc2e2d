package dev.sluice.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.TestSession;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The plans of subqueries and shared plans. That the rows are right is for the SQL scripts to show. */
class SubqueryPlanTest {
    private final TestSession session = new TestSession();

    private String plan(String query) {
        session.run("CREATE OR REPLACE VIEW a AS FROM lake('a'); CREATE OR REPLACE VIEW b AS FROM lake('b')");
        return session.lines("EXPLAIN " + query) + "\n";
    }

    @Test
    void existsAndInBecomeSemiAndAntiJoins() {
        assertThat(plan("SELECT s FROM a WHERE k IN (SELECT k FROM b WHERE s = 'x')"))
                .isEqualTo("""
                Join semi on k = k -> [s]
                  Scan a -> [k, s]
                  Project k
                    Scan b where s = 'x' -> [k]
                """);
        assertThat(
                        plan(
                                "SELECT s FROM a WHERE dt = '2026-05-08' AND NOT EXISTS (FROM b WHERE b.dt = a.dt AND b.k > a.k)"))
                .isEqualTo("""
                Join anti on dt = dt where k > k -> [s]
                  Scan a where dt = DATE '2026-05-08' -> [k, s, dt]
                  Scan b where dt = DATE '2026-05-08' -> [k, dt]
                """);
    }

    @Test
    void nullsAreCountedOnlyWhereTheyCanBeToldFromFalse() {
        assertThat(plan("SELECT CASE WHEN k IN (SELECT k FROM b) THEN 1 END FROM a"))
                .contains("Join mark")
                .doesNotContain("count", "Shared");
        assertThat(plan("SELECT s FROM a WHERE k NOT IN (SELECT k FROM b)"))
                .contains("Join anti", "count(k)")
                .containsOnlyOnce("Scan b");
    }

    @Test
    void anAggregateThatIsCorrelatedByEqualityIsGroupedAndJoined() {
        assertThat(plan("SELECT s FROM a WHERE id > (SELECT min(id) FROM b WHERE b.k = a.k)"))
                .contains("Join inner on k = k where id > min", "Aggregate min(id) by k")
                .doesNotContain("Shared");
    }

    @Test
    void aFilterAboveAnyOtherSubqueryStillReachesItsOuterRows() {
        String plan = plan(
                "FROM (SELECT dt, (SELECT min(id) FROM b WHERE b.k < a.k AND b.dt = a.dt) AS m FROM a) WHERE dt = '2026-05-08'");
        assertThat(plan.lines().filter(line -> line.contains("Scan ")))
                .hasSize(3)
                .allMatch(line -> line.contains("dt = DATE '2026-05-08'"));
    }

    @Test
    void aSharedPlanHasOnlyWhatSomeReaderNeeds() {
        assertThat(plan("""
                        WITH days AS (SELECT dt, k, count(*) AS n, max(s) AS m FROM a GROUP BY ALL)
                        SELECT x.n FROM days x JOIN days y USING (k) WHERE x.dt = '2026-05-08' AND y.dt = '2026-05-07' AND y.n > 1"""))
                .containsOnlyOnce("Scan a where (dt = DATE '2026-05-08') OR (dt = DATE '2026-05-07') -> [k, dt]")
                .contains("Read #1 days", "Shared #1 days")
                .doesNotContain("max");
    }

    @Test
    void aWithQueryIsSharedUnlessItIsCheapOrSaysOtherwise() {
        String twice = " SELECT count(*) FROM x, x y";
        assertThat(plan("WITH x AS (FROM a WHERE k > 1)" + twice)).doesNotContain("Shared");
        assertThat(plan("WITH x AS MATERIALIZED (FROM a WHERE k > 1)" + twice)).containsOnlyOnce("Scan a");
        assertThat(plan("WITH x AS (SELECT DISTINCT k FROM a)" + twice)).containsOnlyOnce("Scan a");
        assertThat(plan("WITH x AS NOT MATERIALIZED (SELECT DISTINCT k FROM a)" + twice))
                .doesNotContain("Shared");
        assertThat(plan("WITH x AS NOT MATERIALIZED (FROM a WHERE random() < 0.5)" + twice))
                .containsOnlyOnce("Scan a");
        assertThat(plan("WITH x AS (SELECT DISTINCT k FROM a) FROM x")).doesNotContain("Shared");
    }

    @Test
    void eachTableGetsItsPartOfAnOr() {
        assertThat(
                        plan(
                                "SELECT a.s FROM a, b WHERE (a.id = b.id AND a.k = 1 AND b.k = 2) OR (a.id = b.id AND a.k = 3 AND b.k = 4)"))
                .contains(
                        "Join inner on id = id", "Scan a where (k = 1) OR (k = 3)", "Scan b where (k = 2) OR (k = 4)");
    }

    @Test
    void aRegionTooLargeToSearchStillHasNoCrossProduct() {
        String tables = IntStream.range(0, 14)
                .mapToObj(i -> "range(" + (20 - i) + ") t" + i + "(k), ")
                .collect(Collectors.joining());
        String chain =
                IntStream.range(0, 14).mapToObj(i -> "t" + i + ".k = hub.k").collect(Collectors.joining(" AND "));
        String query =
                "SELECT count(*) FROM " + tables + "range(-5, 9) hub(k) WHERE t3.k NOT IN (SELECT 99) AND " + chain;
        assertThat(plan(query).lines().filter(line -> line.contains("Join inner on")))
                .hasSize(14);
        assertThat(session.lines(query)).isEqualTo("7");
    }

    @Test
    void whatDuckDbRefusesOrFailsOnWorksToo() {
        assertThat(
                        session.lines(
                                "SELECT (SELECT sum(t::INTEGER) FROM (VALUES (0, '5'), (8, 'x')) n(k, t) WHERE k = i) FROM range(1) o(i)"))
                .isEqualTo("5");
        assertThat(session.lines("""
        SELECT (i, 1) IN (SELECT j, v FROM (VALUES (0, 1), (1, NULL), (2, 2)) u(j, v) WHERE j <= i) FROM range(3) o(i) ORDER BY i""")).isEqualTo("true\nnull\nfalse");
        assertThat(
                        session.lines(
                                "SELECT z FROM (SELECT (SELECT count(*) FROM range(9) u(j) WHERE j < i) AS y, (SELECT y * 2) AS z FROM range(4, 5) o(i))"))
                .isEqualTo("8");
    }
}
