package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.ByteSizes;
import dev.sluice.publish.Published;
import dev.sluice.report.ResultFormat;
import dev.sluice.report.ResultPrinter;
import dev.sluice.report.Summary;
import dev.sluice.sql.Script;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.statement.Outcome;
import dev.sluice.store.Stores;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A script with its parameters, run either as one transaction or statement by statement. */
public final class Job {
    private static final int ROWS_LOGGED = 20;

    private final Script script;
    private final Map<String, String> parameters;

    public Job(String sql, Map<String, String> parameters) {
        if (sql.contains("s3://") || parameters.values().stream().anyMatch(value -> value.startsWith("s3://"))) {
            Thread.ofPlatform().daemon().start(Stores::warmUp);
        }
        this.script = Session.parse(sql);
        this.parameters = parameters;
    }

    /** Promotes nothing unless every statement succeeds. The summary is filled in either way. */
    public void run(Workspace workspace, Summary summary) {
        Logger log = LoggerFactory.getLogger(Job.class);
        script.checkSyntax();
        script.checkParameters(parameters.keySet());
        if (script.statements().isEmpty()) {
            throw SluiceException.usage("The job has no statement");
        }
        log.info("Using {}", workspace.limits.description());
        Session session = workspace.newSession();
        try {
            for (ScriptStatement statement : script.statements()) {
                long started = System.nanoTime();
                Outcome outcome = execute(session, statement, ResultPrinter.firstRows(ROWS_LOGGED));
                summary.countStatement(outcome);
                if (outcome.kind() != Outcome.Kind.SESSION) {
                    log.info(
                            "{} at line {}: {} in {} ms",
                            outcome.kind(),
                            statement.position().line(),
                            outcome.kind() == Outcome.Kind.ASSERT ? "passed" : outcome.rows() + " rows",
                            (System.nanoTime() - started) / 1_000_000);
                }
            }
            for (Published output : commit(workspace)) {
                summary.add(output);
                log.info(
                        "Published {} rows in {} files ({}) to {}, replacing {} files",
                        output.rows(),
                        output.files(),
                        ByteSizes.text(output.bytes()),
                        output.destination(),
                        output.filesRemoved());
            }
        } finally {
            summary.setUsage(workspace.memory, workspace.stores.statistics());
        }
    }

    /** Promotes after each statement. With {@code keepGoing}, errors go to the consumer instead of ending the run. */
    public void runEach(Workspace workspace, ResultFormat format, boolean keepGoing, Consumer<SluiceException> errors) {
        if (!keepGoing) {
            script.checkSyntax();
        }
        script.checkParameters(parameters.keySet());
        Session session = workspace.newSession();
        for (ScriptStatement statement : script.statements()) {
            try {
                execute(session, statement, ResultPrinter.toStandardOutput(format));
                commit(workspace);
            } catch (SluiceException e) {
                if (!keepGoing || e.kind() == ErrorKind.STOPPED) {
                    throw e;
                }
                errors.accept(e);
                workspace.connector.abort();
            }
        }
    }

    private Outcome execute(Session session, ScriptStatement statement, ResultPrinter printer) {
        checkNotStopped();
        Outcome outcome = session.execute(statement, parameters, printer);
        printer.finish();
        return outcome;
    }

    /** Once promotion has begun it is better finished, so it runs on a thread that a stop does not interrupt. */
    private static List<Published> commit(Workspace workspace) {
        checkNotStopped();
        return Parallel.await(Parallel.start(workspace.connector::commit));
    }

    private static void checkNotStopped() {
        if (Thread.interrupted()) {
            throw SluiceException.stopped(new InterruptedException());
        }
    }
}
