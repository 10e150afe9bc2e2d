package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.report.Results;
import dev.sluice.report.Sizing;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A session outside a job: each statement publishes as it ends, and one that fails leaves the session usable. */
public final class Statements implements AutoCloseable {
    private final Stores stores;
    private final Workspace workspace;
    private final Session session;
    private final Progress progress;

    public Statements(Setup setup, BooleanSupplier stopRequested) {
        Limits limits = setup.limits();
        PublishSettings publishing = setup.publishing().withStop(stopRequested);
        stores = new Stores(setup.environment());
        workspace = new Workspace(limits, stores, publishing);
        session = workspace.newSession(workspace.connector);
        progress = new Progress(session, workspace.memory, false, "");
    }

    public Store store() {
        return stores;
    }

    /** Runs a script that has no syntax error, up to its first failure. */
    public void runAll(Job job, Supplier<Results> results) {
        job.script().checkSyntax();
        job.checkParameters();
        job.script().statements().forEach(statement -> run(statement, job.parameters(), results.get()));
        endScript();
    }

    /** Fails if a transaction is still open, and commits nothing of it. */
    public void endScript() {
        session.checkNoTransaction();
    }

    public void run(ScriptStatement statement, Map<String, String> parameters, Results results) {
        if (!session.inTransaction()) {
            session.restartClock();
        }
        workspace.memory.demand().reset();
        long spilledBefore = workspace.memory.spillSpace().written();
        try {
            session.destinationOf(statement, parameters).ifPresent(workspace.connector::expect);
            progress.execute(statement, parameters, results);
            workspace.commit(_ -> {});
        } catch (RuntimeException e) {
            RuntimeException advised = e instanceof SluiceException known && known.kind() == ErrorKind.MEMORY
                    ? advised(known, statement, spilledBefore)
                    : e;
            workspace.abort();
            throw advised;
        }
    }

    private SluiceException advised(SluiceException error, ScriptStatement statement, long spilledBefore) {
        Sizing sizing = workspace.sizing(workspace.partitions(List.of(statement)), spilledBefore);
        return new SluiceException(error.kind(), error.getMessage() + ". " + sizing.message(), error)
                .at(error.position());
    }

    @Override
    public void close() {
        try (stores;
                workspace;
                session) {
            progress.close();
        }
    }
}
