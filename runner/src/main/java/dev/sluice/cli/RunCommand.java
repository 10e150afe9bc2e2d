package dev.sluice.cli;

import dev.sluice.each.Each;
import dev.sluice.error.SluiceException;
import dev.sluice.job.Failure;
import dev.sluice.job.Job;
import dev.sluice.job.JobRun;
import dev.sluice.job.SqlFiles;
import dev.sluice.orchestrator.Pipes;
import dev.sluice.report.Account;
import dev.sluice.report.Summary;
import dev.sluice.store.Store;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a job as one transaction, and prints a one-line JSON summary.")
final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "JOB", description = "A SQL file: a local path, an s3:// URL, or - for standard input.")
    private String job = "";

    @Option(
            names = "--run-id",
            paramLabel = "ID",
            description = "Names this run across its retries. Destinations that have committed it are skipped.")
    private @Nullable String runId;

    @Option(
            names = "--dry-run",
            description = "Shows the plans, the inputs and what could be replaced. Writes nothing.")
    private boolean dryRun;

    @Option(names = "--report", paramLabel = "FILE", description = "Writes a full JSON report to a path or s3:// URL.")
    private @Nullable String report;

    @Mixin
    private JobOptions options = new JobOptions();

    @Mixin
    private EachOptions each = new EachOptions();

    @Mixin
    private ReportingOptions reporting = new ReportingOptions();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Mixin
    private DagsterOptions dagster = new DagsterOptions();

    private Optional<Pipes> pipes = Optional.empty();

    @Override
    public Integer call() {
        Account account = new Account(runId, dryRun);
        try {
            reporting.chooseLogFormat();
            pipes = dagster.open();
        } catch (SluiceException e) {
            return end(e, account);
        }
        new JobRun(options, report, System.out::println, StopSignal::wasRaised)
                .run(this::read, account)
                .ifPresent(Failures::print);
        return end(account);
    }

    private Job read(Store store) {
        Optional<Each> values = each.parse();
        values.ifPresent(own -> dagster.checkNotGiven(own.name()));
        Job single = engine.applyTo(new Job(SqlFiles.read(store, job), options.parameters()));
        Job given = values.map(single::forEach).orElse(single);
        return pipes.isEmpty()
                ? given
                : given.withDefaults(pipes.get().parameters(given.script().parameters()));
    }

    /** Ends a run whose command line is wrong, with as many of its options as were understood. */
    int refuse(SluiceException error) {
        try {
            reporting.chooseLogFormat();
        } catch (SluiceException secondMistake) {
            error.addSuppressed(secondMistake);
        }
        return end(error, new Account(runId, dryRun));
    }

    private int end(SluiceException error, Account account) {
        Failure failure = Failures.print(error);
        account.fail(failure.exitCode(), failure.message());
        return end(account);
    }

    /** Nothing here changes the exit code, and the summary comes last. */
    private int end(Account account) {
        String summary = Summary.line(account);
        // The files come first: they are quick, and a job that was told to stop may be killed soon.
        reporting.writeFiles(summary);
        reporting.sendMetrics(account, job);
        if (pipes.isPresent()) {
            pipes.get().close(account);
        }
        System.out.println(summary);
        return account.exitCode();
    }
}
