package dev.sluice;

import dev.sluice.statement.Settings;
import dev.sluice.testkit.ChangeOracle;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.RandomChanges;
import java.util.List;
import org.junit.jupiter.api.Test;

/** For a longer search, set {@code -Dsluice.changes} and {@code -Dsluice.seed}. */
class RandomChangeTest {
    private static final long SEED = Long.getLong("sluice.seed", 1);
    private static final int CHANGES = Integer.getInteger("sluice.changes", 120);

    @Test
    void smallTablesAgreeWithDuckDb() {
        compare(TestSession.variants(), new RandomChanges(SEED, "", 40, false), CHANGES, "FROM %s");
    }

    @Test
    void tablesThatSpillAgreeWithDuckDb() {
        compare(
                List.of(new TestSession(Settings.defaults(3), TestSession.TINY_BUDGET)),
                new RandomChanges(SEED, "", 100_000, false),
                CHANGES / 4,
                "SELECT count(*) AS n, sum(k) AS keys, sum(length(t::VARCHAR) * (k % 1009)) AS sizes, max(t::VARCHAR) AS last FROM %s t");
    }

    private static void compare(List<TestSession> sessions, RandomChanges changes, int count, String check) {
        try (ChangeOracle duck = new ChangeOracle()) {
            for (int i = 0; i < count; i++) {
                String sql = changes.next();
                duck.execute(sql);
                sessions.forEach(session -> session.run(sql));
                for (String table : changes.tables()) {
                    String query = "/* after " + sql + " */ " + check.replace("%s", table);
                    DuckDb.Result expected = duck.query(query);
                    sessions.forEach(session -> session.assertGives(query, expected));
                }
            }
        }
        sessions.forEach(TestSession::close);
    }
}
