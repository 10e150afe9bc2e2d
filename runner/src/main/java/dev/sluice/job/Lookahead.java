package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.connector.RehearsalConnector;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.Connector;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Looks for mistakes in a job's later statements, just before the first one that does work. */
final class Lookahead {
    private Lookahead() {}

    /** The place of the first statement that does work, or -1 if no mistake could come after one. */
    static int turnIn(List<ScriptStatement> statements) {
        for (int i = 0; i < statements.size() - 1; i++) {
            Statement statement = statements.get(i).tree();
            if (statement instanceof Statement.Copy
                    || statement instanceof Statement.CreateTable
                    || statement instanceof Statement.Insert
                    || statement instanceof Statement.CopyFrom
                    || statement instanceof RowChange
                    || statement instanceof Statement.Checkpoint
                    || statement instanceof Statement.Select
                    || statement instanceof Statement.Assert) {
                return i;
            }
        }
        return -1;
    }

    static void check(Job job, int next, Session session, Workspace workspace) {
        Connector connector = new RehearsalConnector(workspace.connector, destinations(job, next, session));
        MemoryPool memory = new MemoryPool(workspace.limits.poolBytes());
        try (Session scratch = new Session(connector, memory, workspace.limits.settings())) {
            scratch.rehearse(job.script(), next, job.parameters());
        }
    }

    /** Empty unless all are known, and no later statement could change one. */
    static Optional<List<String>> destinations(Job job, int next, Session session) {
        List<ScriptStatement> statements = job.script().statements();
        List<String> destinations = new ArrayList<>();
        for (ScriptStatement statement : statements.subList(next, statements.size())) {
            Statement tree = statement.tree();
            Optional<String> destination = session.destinationOf(statement, job.parameters());
            destination.ifPresent(destinations::add);
            if ((tree instanceof Statement.Copy && destination.isEmpty())
                    || tree instanceof Statement.Variable
                    || tree instanceof Statement.CreateMacro
                    || tree instanceof Statement.DropMacro
                    || tree instanceof Statement.Use
                    || (tree instanceof Statement.Transaction it && it.step() == Statement.Transaction.Step.ROLLBACK)
                    || tree instanceof Statement.Explain) {
                return Optional.empty();
            }
        }
        return Optional.of(destinations);
    }
}
