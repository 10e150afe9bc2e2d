package dev.sluice.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.TestSession;
import org.junit.jupiter.api.Test;

/** Each rule's effect, seen in the text of a plan. That the rows stay right is for the SQL scripts to show. */
class OptimizerTest {
    private final TestSession session = new TestSession();

    private void assertPlan(String query, String plan) {
        session.run("CREATE OR REPLACE VIEW a AS FROM lake('a'); CREATE OR REPLACE VIEW b AS FROM lake('b')");
        assertThat(session.lines("EXPLAIN " + query)).isEqualTo(plan.strip());
    }

    private void assertFilters(String where, String filters) {
        assertPlan("SELECT id FROM a WHERE " + where, "Scan a where " + filters + " -> [id]");
    }

    @Test
    void simplifiesConditions() {
        assertFilters("1 + 1 < id AND (true OR s = 'x') AND 1 + 1 < id", "id > 2");
        assertFilters("NOT (id < 1 OR NOT k = 2)", "id >= 1, k = 2");
        assertFilters("CASE WHEN 1 > 2 THEN 'x'::INT ELSE id END = coalesce(NULL, 3, id)", "id = 3");
        assertFilters("(id = 1 AND k = 2) OR (k = 3 AND id = 1)", "id = 1, (k = 2) OR (k = 3)");
        assertFilters("id = 1 OR k = 1 OR id = 2 OR 3 = id", "(id IN (1, 2, 3)) OR (k = 1)");
        assertFilters("id <> 1 AND id <> 2 AND id <> 3", "NOT (id IN (1, 2, 3))");
        assertPlan("SELECT id FROM a WHERE id = NULL", "Values (0 rows) -> [id]");
    }

    @Test
    void unwrapsCastsWhereThatIsExact() {
        assertFilters("id = 5::BIGINT AND id IN (1::BIGINT, 2) AND id < 2.5", "id = 5, id IN (1, 2), id < 3");
        assertFilters(
                "dt >= TIMESTAMP '2026-05-08' AND dt < TIMESTAMP '2026-05-09 01:00:00'",
                "dt >= DATE '2026-05-08', dt <= DATE '2026-05-09'");
        assertFilters(
                "ts::DATE = '2026-05-08'",
                "ts >= TIMESTAMP '2026-05-08 00:00:00', ts < TIMESTAMP '2026-05-09 00:00:00'");
        assertFilters("k::DOUBLE = 5", "CAST(k AS DOUBLE) = 5.0");
    }

    @Test
    void testsCheapConditionsFirstAndThoseThatCanFailLast() {
        assertFilters(
                "s LIKE '1%' AND s::INT > 0 AND s::BIGINT < 9 AND s <> '' AND k = 1",
                "k = 1, s <> '', like(s, '1%'), CAST(s AS INTEGER) > 0, CAST(s AS BIGINT) < 9");
    }

    @Test
    void pushesConditionsThroughProjectionsAndGroupKeys() {
        assertPlan("FROM (SELECT year(dt) AS y, count(*) AS n FROM a GROUP BY y) WHERE y = 2026 AND n > 1", """
                Filter count_star > 1
                  Aggregate count_star() by y
                    Project year(dt) AS y
                      Scan a where year(dt) = 2026 -> [dt]
                """);
    }

    @Test
    void keepsConditionsAboveALimit() {
        assertPlan("FROM (SELECT id FROM a WHERE k = 1 ORDER BY id LIMIT 3) WHERE id > 1", """
                Filter id > 1
                  Limit 3
                    Sort id
                      Scan a where k = 1 -> [id]
                """);
    }

    @Test
    void readsAndCarriesOnlyTheColumnsInUse() {
        assertPlan("SELECT a.dt, count(DISTINCT b.s) FROM a JOIN b USING (id) WHERE a.s = 'x' GROUP BY ALL", """
                Aggregate count(DISTINCT s) by dt
                  Join inner on id = id -> [dt, s]
                    Scan a where s = 'x' -> [id, dt]
                    Scan b -> [id, s]
                """);
    }

    @Test
    void anOuterJoinBecomesInnerWhenItsNullsAreRejected() {
        assertPlan("SELECT a.s FROM a FULL JOIN b USING (id) WHERE a.k > 0 AND b.k IS NOT NULL", """
                Join inner on id = id -> [s]
                  Scan a where k > 0 -> [id, s]
                  Scan b where NOT (k IS NULL) -> [id]
                """);
        assertPlan("SELECT b.k FROM a LEFT JOIN b ON a.id = b.id AND a.s = 'x' AND b.s = 'y' WHERE b.k IS NULL", """
                Filter k IS NULL
                  Join left on id = id where s = 'x' -> [k]
                    Scan a -> [id, s]
                    Scan b where s = 'y' -> [id, k]
                """);
    }

    @Test
    void infersConditionsAcrossKeys() {
        assertPlan("SELECT a.id FROM a JOIN b ON a.dt = b.dt JOIN b c ON c.dt = b.dt WHERE c.dt = '2026-05-08'", """
                Join inner on dt = dt -> [id]
                  Join inner on dt = dt -> [id, dt]
                    Scan a where dt = DATE '2026-05-08' -> [id, dt]
                    Scan b where dt = DATE '2026-05-08' -> [dt]
                  Scan b where dt = DATE '2026-05-08' -> [dt]
                """);
    }

    @Test
    void joinsEachTableToOneThatItIsConnectedTo() {
        assertPlan("SELECT a.s FROM a, b, lake('c') c WHERE a.id = c.id AND c.k = b.k", """
                Join inner on id = id -> [s]
                  Scan a -> [id, s]
                  Join inner on k = k -> [id]
                    Scan b -> [k]
                    Scan c -> [id, k]
                """);
    }

    @Test
    void aConditionThatCanFailSeesNoRowsThatAJoinDropsUnlessItPrunesPartitions() {
        assertPlan("SELECT b.k FROM a JOIN b USING (id) WHERE a.s::INT > 0 AND a.dt + 1 = DATE '2026-05-09'", """
                Join inner on id = id where CAST(s AS INTEGER) > 0 -> [k]
                  Scan a where (dt + 1) = DATE '2026-05-09' -> [id, s]
                  Scan b -> [id, k]
                """);
    }

    @Test
    void aKeyThatCanFailWaitsForItsGuard() {
        assertPlan("SELECT b.k FROM a LEFT JOIN b ON a.k = 1 AND a.s::INT = b.id", """
                Join left on CASE WHEN k = 1 THEN CAST(s AS INTEGER) ELSE NULL END = id where k = 1 -> [k]
                  Scan a -> [k, s]
                  Scan b -> [id, k]
                """);
    }

    @Test
    void mergesProjectionsUnlessThatRepeatsWork() {
        assertPlan("SELECT x * 2 AS y FROM (SELECT id + 1 AS x FROM a)", """
                Project (id + 1) * 2 AS y
                  Scan a -> [id]
                """);
        assertPlan("SELECT x * x AS y FROM (SELECT id + 1 AS x FROM a)", """
                Project x * x AS y
                  Project id + 1 AS x
                    Scan a -> [id]
                """);
    }
}
