package dev.sluice.ducklake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.ChangeOracle;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.RandomChanges;
import dev.sluice.testkit.TestLake;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Random changes and upkeep on a lake, beside the same changes on DuckDB's own tables. For a longer search, set {@code -Dsluice.changes}
 * and {@code -Dsluice.seed}.
 */
class RandomLakeTest extends OnBothCatalogs {
    private static final long SEED = Long.getLong("sluice.seed", 1);
    private static final int CHANGES = Integer.getInteger("sluice.changes", 70);
    private static final String WEIGHT = "(k * 31 + coalesce(g, 9))";

    /** A table at one snapshot. */
    private record State(String name, String id, DuckDb.Result rows, String weight) {}

    @Test
    void everySnapshotHasTheRowsOfPlainTables() {
        long seed = SEED * 2 + (kind == TestLake.Kind.SQLITE ? 0 : 1);
        Random random = new Random(seed);
        RandomChanges changes = new RandomChanges(seed, "", 300, true);
        LakeSession session = open();
        NavigableMap<Long, List<State>> history = new TreeMap<>();
        try (ChangeOracle duck = new ChangeOracle()) {
            for (int i = 0; i < CHANGES; i++) {
                String sql = changes.next();
                duck.execute(sql);
                session.run(sql);
                String table =
                        changes.tables().get(random.nextInt(changes.tables().size()));
                String extra =
                        random.nextInt(4) == 0 ? layoutOrUpkeep(table, changes.inTransaction(), random) : "SELECT 1";
                List<State> states = statesOf(changes, duck, session, sql);
                if (!changes.inTransaction()) {
                    history.put(session.snapshot(), states);
                }
                session.run(extra);
                String filtered = "FROM " + table + " WHERE "
                        + List.of("g = 2", "k < 200", "k IN (3, 400, 1500)", "g IS NULL")
                                .get(i % 4);
                assertThat(session.run(filtered).sorted())
                        .as(filtered + " after " + sql + "; " + extra)
                        .isEqualTo(duck.query(filtered).sorted());
            }
        }
        session.run(changes.inTransaction() ? "ROLLBACK; CHECKPOINT" : "CHECKPOINT");
        checkHistory(session, history);
        audit();

        // What is left after half has expired must need no file that is deleted.
        long half = session.snapshot() / 2;
        session.run("CALL expire_snapshots(versions => range(" + half
                + ")); CALL cleanup_old_files(cleanup_all => true); CALL delete_orphaned_files(cleanup_all => true)");
        history.tailMap(half).forEach((snapshot, states) -> checkRows(session, snapshot, states));
        assertThat(
                        lake.lines(
                                "SELECT (SELECT count(*) FROM ducklake_data_file) + (SELECT count(*) FROM ducklake_delete_file)"))
                .containsExactly(String.valueOf(lake.files().size()));
    }

    private static List<State> statesOf(RandomChanges changes, ChangeOracle duck, LakeSession session, String after) {
        List<State> states = new ArrayList<>();
        for (String table : changes.tables()) {
            DuckDb.Result expected = duck.query("FROM " + table).sorted();
            assertThat(session.run("FROM " + table).sorted())
                    .as(table + " after " + after)
                    .isEqualTo(expected);
            String id = session.lines("SELECT table_id FROM table_info() WHERE table_name = '" + table + "'")
                    .toString();
            states.add(new State(
                    table,
                    id,
                    expected,
                    duck.query("SELECT coalesce(sum(" + WEIGHT + "), 0) FROM " + table)
                            .rows()
                            .getFirst()
                            .getFirst()));
        }
        return states;
    }

    private static String layoutOrUpkeep(String table, boolean inTransaction, Random random) {
        List<String> choices = List.of(
                "ALTER TABLE %s SET PARTITIONED BY (g)",
                "ALTER TABLE %s SET PARTITIONED BY (bucket(2, k))",
                "ALTER TABLE %s RESET PARTITIONED BY",
                "ALTER TABLE %s SET SORTED BY (g DESC, k)",
                "CALL set_option('data_inlining_row_limit', " + random.nextInt(3) * 20 + ", table_name => '%s')",
                "CALL rewrite_data_files('%s', delete_threshold => 0.2)",
                "CALL flush_inlined_data()",
                "CHECKPOINT",
                "CHECKPOINT",
                "CHECKPOINT");
        return choices.get(random.nextInt(inTransaction ? 5 : choices.size())).replace("%s", table);
    }

    /** Snapshots of upkeep have the rows of the one before them. */
    private static void checkHistory(LakeSession session, NavigableMap<Long, List<State>> history) {
        for (long snapshot = history.firstKey(); snapshot <= session.snapshot(); snapshot++) {
            List<State> states = history.floorEntry(snapshot).getValue();
            checkRows(session, snapshot, states);
            long earlier = Math.max(history.firstKey(), snapshot - 1 - snapshot % 4);
            for (State state : states) {
                for (State before : history.floorEntry(earlier).getValue()) {
                    if (before.id().equals(state.id())) {
                        String changes =
                                "SELECT coalesce(sum(CASE WHEN change_type IN ('insert', 'update_postimage') THEN 1 ELSE -1 END * "
                                        + WEIGHT + "), 0),"
                                        + " count(*) FILTER (change_type = 'update_preimage') - count(*) FILTER (change_type = 'update_postimage')"
                                        + " FROM table_changes('" + state.name() + "', " + (earlier + 1) + ", "
                                        + snapshot + ")";
                        assertThat(session.one(changes))
                                .as(changes)
                                .isEqualTo(Long.parseLong(state.weight()) - Long.parseLong(before.weight()) + "|0");
                    }
                }
            }
        }
    }

    private static void checkRows(LakeSession session, long snapshot, List<State> states) {
        for (State state : states) {
            String query = "FROM " + state.name() + " AT (VERSION => " + snapshot + ")";
            assertThat(session.run(query).sorted()).as(query).isEqualTo(state.rows());
        }
    }
}
