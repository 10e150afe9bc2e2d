package dev.sluice;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.Connector;
import dev.sluice.sql.Names;
import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.statement.Outcome;
import dev.sluice.statement.ResultHandler;
import dev.sluice.statement.Settings;
import dev.sluice.statement.StatementRunner;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs SQL statements, one at a time, against a connector. Views, tables and settings last as long as the session. It never
 * promotes what a COPY has staged: the caller asks the connector for that.
 *
 * {@snippet :
 * Script script = Session.parse(sql);
 * script.checkSyntax();
 * script.checkParameters(parameters.keySet());
 * for (ScriptStatement statement : script.statements()) {
 *     session.execute(statement, parameters, results);
 * }
 * }
 */
public final class Session implements AutoCloseable {
    private final StatementRunner runner;

    /** The pool's limit at this moment is the most that {@code SET memory_limit} can ask for. */
    public Session(Connector connector, MemoryPool memory, Settings settings) {
        runner = new StatementRunner(connector, memory, settings);
    }

    public static Script parse(String sql) {
        return Script.parse(sql);
    }

    /**
     * Runs one statement. Interrupting the calling thread stops it.
     *
     * @param parameters the values of the script's {@code $parameters}, by name in any letter case
     * @param results gets the rows of a query or of EXPLAIN, and nothing from other statements
     * @throws SluiceException for whatever a user can mend; {@link dev.sluice.sql.ErrorText} renders it with its place
     */
    public Outcome execute(ScriptStatement statement, Map<String, String> parameters, ResultHandler results) {
        Map<String, String> byKey = new HashMap<>();
        parameters.forEach((name, value) -> byKey.put(Names.key(name), value));
        try {
            return runner.run(statement.tree(), byKey, results);
        } catch (SluiceException e) {
            throw e.at(statement.position());
        }
    }

    /** The settings as the statements so far have left them. */
    public Settings settings() {
        return runner.settings();
    }

    /** Drops the tables, which frees their memory and spill files. */
    @Override
    public void close() {
        runner.close();
    }
}
