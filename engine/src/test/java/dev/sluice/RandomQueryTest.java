package dev.sluice;

import dev.sluice.testkit.DuckDb;
import java.util.List;
import org.junit.jupiter.api.Test;

/** For a longer search, set {@code -Dsluice.queries} and {@code -Dsluice.seed}. */
class RandomQueryTest {
    @Test
    void randomQueriesAgreeWithDuckDb() {
        List<TestSession> sessions = TestSession.variants();
        RandomQueries queries = new RandomQueries(Long.getLong("sluice.seed", 1));
        try (DuckDb duck = new DuckDb()) {
            // With this rule DuckDB loses rows of some joins that have an OR in their condition.
            duck.execute("SET disabled_optimizers = 'statistics_propagation'");
            for (String view : RandomQueries.VIEWS) {
                String table = view.replace("CREATE VIEW", "CREATE TABLE");
                duck.execute(table);
                // Every other session stores the rows, and the rest compute them at each use.
                for (int i = 0; i < sessions.size(); i++) {
                    sessions.get(i).run(i % 2 == 0 ? table : view);
                }
            }
            for (int i = Integer.getInteger("sluice.queries", 150); i > 0; i--) {
                String query = queries.next();
                DuckDb.Result expected = duck.query(query);
                sessions.forEach(session -> session.assertGives(query, expected));
            }
        }
        sessions.forEach(TestSession::close);
    }
}
