package dev.sluice.testkit;

/**
 * Runs {@link RandomChanges} on DuckDB. It keeps transactions itself, as copies of the tables, since DuckDB's own refuse an
 * ALTER after some changes to the same table.
 */
public final class ChangeOracle implements AutoCloseable {
    private final DuckDb duck = new DuckDb();

    public ChangeOracle() {
        duck.execute("ATTACH ':memory:' AS work; USE work");
    }

    /** The statement's tables have no prefix. */
    public void execute(String sql) {
        switch (sql) {
            case "BEGIN" -> duck.execute("ATTACH ':memory:' AS saved; COPY FROM DATABASE work TO saved");
            case "COMMIT" -> duck.execute("DETACH saved");
            case "ROLLBACK" ->
                duck.execute(
                        "USE saved; DETACH work; ATTACH ':memory:' AS work; COPY FROM DATABASE saved TO work; USE work; DETACH saved");
            default -> duck.execute(sql);
        }
    }

    public DuckDb.Result query(String sql) {
        return duck.query(sql);
    }

    @Override
    public void close() {
        duck.close();
    }
}
