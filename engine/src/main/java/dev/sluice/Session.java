package dev.sluice;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.Connector;
import dev.sluice.sql.Names;
import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.statement.CopyEngine;
import dev.sluice.statement.Outcome;
import dev.sluice.statement.Rehearsal;
import dev.sluice.statement.ResultHandler;
import dev.sluice.statement.Settings;
import dev.sluice.statement.StatementRunner;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;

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

    /** From now on this engine computes the query of each COPY. */
    public void computeCopiesWith(CopyEngine engine) {
        runner.computeCopiesWith(engine);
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
        return at(statement, () -> runner.run(statement.tree(), byKey(parameters), results));
    }

    /** Binds and plans a statement and lists its inputs, but reads only the rows that binding needs. Its plan goes to the consumer. */
    public Outcome dryRun(ScriptStatement statement, Map<String, String> parameters, Consumer<String> planLines) {
        return at(statement, () -> runner.dryRun(statement.tree(), byKey(parameters), planLines));
    }

    /**
     * Throws a mistake that is certain to fail a statement from {@code next} on. It needs a new session, which is of no
     * use afterwards, with a connector that throws {@link dev.sluice.spi.NotKnownYet} for what it cannot open yet.
     */
    public void rehearse(Script script, int next, Map<String, String> parameters) {
        new Rehearsal(runner, script.statements(), byKey(parameters)).checkFrom(next);
    }

    /** Where a COPY goes, ahead of its turn. Empty for other statements, and if that cannot be worked out yet. */
    public Optional<String> destinationOf(ScriptStatement statement, Map<String, String> parameters) {
        try {
            return statement.tree() instanceof Statement.Copy copy
                    ? Optional.of(runner.destinationOf(copy, byKey(parameters)))
                    : Optional.empty();
        } catch (SluiceException e) {
            if (e.kind() == ErrorKind.STOPPED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** The share of its input that the running statement has read, from 0 to 1, if it is known. Any thread may ask. */
    public OptionalDouble progress() {
        return runner.progress();
    }

    /** Whether a BEGIN has had no COMMIT or ROLLBACK yet. Attached databases must not be committed meanwhile. */
    public boolean inTransaction() {
        return runner.inTransaction();
    }

    /** Makes {@code now()} give the present moment from here on. */
    public void restartClock() {
        runner.restartClock();
    }

    /** For the end of a script. If a transaction is open, it rolls that back and throws. */
    public void checkNoTransaction() {
        if (inTransaction()) {
            runner.rollBack();
            throw Script.openTransaction();
        }
    }

    private Outcome at(ScriptStatement statement, Supplier<Outcome> run) {
        try {
            return run.get();
        } catch (RuntimeException | Error e) {
            runner.noteFailure();
            if (e instanceof SluiceException failure) {
                throw failure.at(statement.position());
            }
            throw e;
        }
    }

    private static Map<String, String> byKey(Map<String, String> parameters) {
        Map<String, String> byKey = new HashMap<>();
        parameters.forEach((name, value) -> byKey.put(Names.key(name), value));
        return byKey;
    }

    /** The settings as the statements so far have left them. */
    public Settings settings() {
        return runner.settings();
    }

    /** Rolls back an open transaction and drops the tables in memory, which frees their memory and spill files. */
    @Override
    public void close() {
        runner.close();
    }
}
