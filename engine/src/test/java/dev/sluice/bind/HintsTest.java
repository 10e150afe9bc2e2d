package dev.sluice.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.TestSession;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How tables are opened: with which hints, and when. */
class HintsTest {
    private final TestSession session = new TestSession();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM lake('t') WHERE dt = $day AND s = 'x'",
                "FROM lake('t') o WHERE O.DT BETWEEN $day AND $day",
                "FROM lake('t') WHERE dt IN ('2026-05-08', '2020-01-01')",
                "FROM lake('t') WHERE day(dt) = 8",
                "FROM lake('t') WHERE dt = DATE '2026-05-09' - INTERVAL 1 DAY",
                "FROM lake('t') WHERE (dt = $day AND id = 1) OR (dt = $day AND id = 2)",
                "FROM lake('t') a JOIN lake('u') b ON a.id = b.id AND a.dt = $day",
                "FROM lake('u') b LEFT JOIN lake('t') a ON a.id = b.id AND a.dt = $day",
                "FROM lake('u') b JOIN lake('t') a ON a.dt = b.dt WHERE b.dt = $day",
                "FROM lake('u') b JOIN lake('t') a USING (dt) WHERE b.dt = $day",
                "FROM lake('u') b, lake('v') c, lake('t') a WHERE a.dt = c.dt AND b.dt = c.dt AND b.dt = $day",
                "FROM (FROM lake('t')) WHERE dt = $day",
                "FROM (SELECT x.dt AS d, count(*) FROM lake('t') x GROUP BY ALL) s WHERE s.d = $day",
                "FROM (SELECT dt, id FROM lake('t')) s(d) WHERE d = $day",
                "SELECT dt AS d FROM lake('t') WHERE d = $day",
                "WITH c(d) AS (SELECT dt FROM lake('t')), e AS (SELECT c.* FROM c) FROM e WHERE d = $day",
                "CREATE VIEW v AS FROM lake('t'); FROM v WHERE dt = $day",
                "FROM (FROM lake('u') UNION ALL FROM lake('t')) WHERE dt = $day",
                "FROM (SELECT dt AS d FROM lake('u') EXCEPT SELECT dt FROM lake('t')) WHERE d = $day",
                "FROM (SELECT id FROM lake('u') UNION BY NAME SELECT dt FROM lake('t')) WHERE dt = $day",
                "SELECT (SELECT count(*) FROM lake('t') WHERE dt = $day)"
            })
    void aQueryOnOneDayHintsAtThatDay(String sql) {
        session.parameters.put("day", "2026-05-08");
        session.run(sql);

        assertThat(session.connector.hintedDays.get("t")).containsExactly("2026-05-08");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM lake('t') WHERE dt = '2026-05-08' OR id = 1",
                "FROM lake('t') a, lake('u') b WHERE b.dt = '2026-05-08'",
                "FROM lake('t') a LEFT JOIN lake('u') b ON a.dt = '2026-05-08'",
                "FROM (SELECT dt + 1 AS dt FROM lake('t')) WHERE dt = '2026-05-08'",
                "FROM (SELECT * REPLACE (dt + 1 AS dt) FROM lake('t')) WHERE dt = '2026-05-08'",
                "FROM lake('t') WHERE dt = (SELECT DATE '2026-05-08')"
            })
    void otherConditionsRuleOutNoDay(String sql) {
        session.run(sql);

        assertThat(session.connector.hintedDays.get("t")).hasSize(3);
    }

    @Test
    void creatingAViewOpensNoTable() {
        session.run("CREATE VIEW v AS FROM lake('t') WHERE id > (SELECT max(id) FROM lake('u'))");
        session.run("CREATE VIEW w AS SELECT (SELECT max(id) FROM lake('u'))");

        assertThat(session.connector.tableCalls).isEmpty();
    }

    @Test
    void theTablesOfAStatementOpenAtTheSameTime() {
        Phaser allThree = new Phaser(3);
        session.connector.duringOpen = () -> {
            try {
                allThree.awaitAdvanceInterruptibly(allThree.arrive(), 1, TimeUnit.MINUTES);
            } catch (InterruptedException | TimeoutException e) {
                throw new AssertionError("The other tables were not being opened", e);
            }
        };
        session.run("WITH c AS (FROM 'c.parquet') FROM lake('a') a JOIN (FROM lake('b')) b USING (id), c");

        assertThat(session.connector.hintedDays).containsOnlyKeys("a", "b", "c.parquet");
    }
}
