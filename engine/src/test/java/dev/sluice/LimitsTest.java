package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Large statements work, and those past a limit are refused without exhausting the stack or the heap. */
class LimitsTest {
    private static final int LONG = 5_000;
    private static final int DEEP = 5_000;

    private final TestSession session = new TestSession();

    @Test
    void longListsAreFine() {
        String from = "SELECT count(*) FROM range(10) t(i) WHERE ";
        assertThat(session.lines(from + join(LONG, i -> "i = " + 2 * i, " OR ")))
                .isEqualTo("5");
        assertThat(session.lines(from + join(LONG, i -> "i <> " + 2 * i, " AND ")))
                .isEqualTo("5");
        assertThat(session.lines(from + "i IN (" + join(LONG, i -> "" + 2 * i, ", ") + ")"))
                .isEqualTo("5");
        assertThat(session.lines(from + "CASE i " + join(LONG, i -> "WHEN " + 2 * i + " THEN true", " ") + " END"))
                .isEqualTo("5");
        assertThat(session.lines("SELECT max(col0) FROM (VALUES " + join(LONG, i -> "(" + i + ", 'a')", ", ") + ")"))
                .isEqualTo("" + (LONG - 1));
    }

    @Test
    void nestingJustUnderTheLimitRuns() {
        for (TestSession variant : TestSession.variants()) {
            assertThat(variant.lines(sum(480))).isEqualTo("480");
            assertThat(variant.lines(calls(120))).isEqualTo("1");
            assertThat(variant.lines(subqueries(120))).isEqualTo("120");
            assertThat(variant.lines(scalars(80))).isEqualTo("1");
            assertThat(variant.lines(chain(
                            240,
                            "SELECT DISTINCT max(i) + 1 AS i FROM PREVIOUS WHERE i >= 0 HAVING min(i) >= 0 LIMIT 1")))
                    .isEqualTo("240");
            assertThat(variant.lines(joins(100))).isEqualTo("1");
        }
    }

    @Test
    void deeperNestingIsRefused() {
        List<String> statements = List.of(
                sum(DEEP),
                calls(DEEP),
                subqueries(DEEP),
                scalars(DEEP),
                joins(DEEP),
                chain(DEEP, "FROM PREVIOUS"),
                "SELECT " + "(".repeat(DEEP),
                "FROM " + "(".repeat(DEEP),
                "(".repeat(DEEP),
                "SELECT " + "NOT ".repeat(DEEP) + "true",
                "SELECT " + "[".repeat(DEEP),
                "SELECT 1" + "::INT".repeat(DEEP),
                "SELECT NULL::INT" + "[]".repeat(DEEP),
                "SELECT " + "INTERVAL (".repeat(DEEP),
                "SELECT " + "(".repeat(20) + "1" + (" + 1".repeat(300) + ")").repeat(20),
                "SELECT i AS a0, " + join(DEEP, i -> "a" + i + " + 1 AS a" + (i + 1), ", ") + " FROM range(1) t(i)");
        for (String statement : statements) {
            assertThat(session.failure(statement)).hasMessageContaining("nests more than 500 levels");
        }
    }

    @Test
    void exponentialExpansionIsRefused() {
        assertThat(session.failure(chain(60, "SELECT a.i FROM PREVIOUS a, PREVIOUS b")))
                .hasMessageContaining("more than 10000 tables");
        String aliases = join(60, i -> "a" + i + " + a" + i + " AS a" + (i + 1), ", ");
        for (String expression : List.of(
                "i AS a0, " + aliases,
                "nullif(".repeat(60) + "i" + ", 1)".repeat(60),
                "CASE ".repeat(60) + "i" + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(60))) {
            assertThat(session.failure("SELECT " + expression + " FROM range(1) t(i) "))
                    .hasMessageContaining("more than 2000000 expressions");
        }
        assertThat(session.failure("FROM lake('t') WHERE " + "CASE ".repeat(60) + "id"
                        + " WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(60) + " = 1"))
                .hasMessageContaining("more than 2000000 expressions");
    }

    @Test
    void manySubqueriesRunAndTooManyAreRefused() {
        IntFunction<String> subquery = i -> "(SELECT count(*) FROM range(3) u(j) WHERE j = i + " + i + ")";
        assertThat(session.lines("SELECT " + join(200, subquery, ", ") + " FROM range(1) t(i)"))
                .isEqualTo("1");
        assertThat(session.failure("SELECT " + join(DEEP, subquery, ", ") + " FROM range(1) t(i)"))
                .hasMessageContaining("more than 1000 joins");
        String nested = "i NOT IN (SELECT i FROM range(2) WHERE ".repeat(40) + "true" + ")".repeat(40);
        assertThat(session.failure("FROM range(1) t(i) WHERE " + nested)).hasMessageContaining("more than 1000 joins");
        String deep = "EXISTS (SELECT 1 FROM range(2) WHERE range <= i AND ".repeat(30) + "true" + ")".repeat(30);
        assertThat(session.lines("FROM range(1) t(i) WHERE " + deep)).isEqualTo("0");
    }

    @Test
    void theOptimizerDoesNotExpandWhatTheQueryComputesOnce() {
        assertThat(session.lines(chain(100, "SELECT i + i AS i FROM PREVIOUS") + " WHERE i = 0"))
                .isEqualTo("0");
    }

    private static String sum(int terms) {
        return "SELECT " + join(terms, _ -> "i", " + ") + " FROM range(1, 2) t(i)";
    }

    private static String calls(int depth) {
        return "SELECT " + "coalesce(".repeat(depth) + "i" + ", i)".repeat(depth) + " FROM range(1, 2) t(i)";
    }

    private static String subqueries(int depth) {
        return "SELECT i + 1 AS i FROM (".repeat(depth) + "FROM range(1) t(i)" + ")".repeat(depth);
    }

    private static String scalars(int depth) {
        return "SELECT (".repeat(depth) + "SELECT 1" + ")".repeat(depth);
    }

    private static String joins(int count) {
        return "SELECT count(*) FROM range(1) t(i) " + join(count, i -> "JOIN range(1) t" + i + "(i) USING (i)", " ");
    }

    private static String chain(int steps, String step) {
        return "WITH c0(i) AS (FROM range(1)), "
                + join(steps, i -> "c" + (i + 1) + " AS (" + step.replace("PREVIOUS", "c" + i) + ")", ", ") + " FROM c"
                + steps;
    }

    private static String join(int count, IntFunction<String> part, String separator) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }
}
