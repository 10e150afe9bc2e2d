package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.statement.Settings;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnionTest {
    private static String branches(String operator, String template) {
        return IntStream.range(0, 1000)
                .mapToObj(i -> template.replace("#", String.valueOf(i)))
                .collect(Collectors.joining(operator));
    }

    @Test
    void aThousandInputsKeepTheirOrderAndShareOneState() {
        TestSession session = new TestSession(Settings.defaults(2), TestSession.TINY_BUDGET);
        String union = branches(" UNION ALL ", "FROM range(# * 3, # * 3 + 3) t(i)");
        assertThat(session.lines(union)).isEqualTo(session.lines("FROM range(3000)"));
        assertThat(session.lines("SELECT count(DISTINCT i) FROM (" + union + ") GROUP BY i % 1"))
                .isEqualTo("3000");
    }

    @Test
    void aLongChainOfExceptIsRefused() {
        assertThat(new TestSession().failure(branches(" EXCEPT ", "SELECT #"))).hasMessageContaining("nests more than");
    }

    @Test
    void filtersAndPruningReachEveryInput() {
        TestSession session = new TestSession();
        session.run("CREATE TABLE a AS SELECT 1 AS x, 2 AS y, 3 AS z; CREATE TABLE b AS SELECT 4 AS p, 5 AS q, 6 AS r");
        assertThat(session.lines("EXPLAIN SELECT y FROM (FROM a UNION ALL FROM b) WHERE x = 4"))
                .contains("Scan table a where x = 4 -> [y]", "Scan table b where p = 4 -> [q]");
    }
}
