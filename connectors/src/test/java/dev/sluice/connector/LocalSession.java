package dev.sluice.connector;

import dev.sluice.Session;
import dev.sluice.function.Casts;
import dev.sluice.memory.MemoryPool;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.statement.ResultHandler;
import dev.sluice.statement.Settings;
import dev.sluice.store.Stores;
import dev.sluice.testkit.DuckDb;
import dev.sluice.type.Field;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A session over real files that gives results in the oracle's form. */
public final class LocalSession {
    private LocalSession() {}

    /** The last statement's result. */
    public static DuckDb.Result run(String sql, Settings settings, MemoryPool memory, Map<String, String> environment) {
        DuckDb.Result result = new DuckDb.Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (FileConnector connector = new FileConnector(new Stores(environment));
                Session session = new Session(connector, memory, settings)) {
            for (ScriptStatement statement : Session.parse(sql).statements()) {
                session.execute(statement, Map.of(), new ResultHandler() {
                    @Override
                    public void fields(List<Field> fields) {
                        fields.forEach(field -> result.names().add(field.name()));
                        fields.forEach(field -> result.types().add(field.type().toString()));
                    }

                    @Override
                    public void batch(Batch batch) {
                        for (int row = 0; row < batch.size(); row++) {
                            result.rows()
                                    .add(batch.row(row).stream()
                                            .map(value -> value.isNull() ? null : Casts.text(value))
                                            .toList());
                        }
                    }
                });
            }
        }
        return result;
    }

    static DuckDb.Result run(String sql, Settings settings, long budget) {
        return run(sql, settings, new MemoryPool(budget), Map.of());
    }

    static DuckDb.Result run(String sql) {
        return run(sql, Settings.defaults(4), 1L << 30);
    }
}
