package dev.sluice.cli;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.job.Job;
import dev.sluice.job.Limits;
import dev.sluice.job.SqlFiles;
import dev.sluice.job.Workspace;
import dev.sluice.publish.PublishSettings;
import dev.sluice.report.Account;
import dev.sluice.report.Report;
import dev.sluice.report.StandardStreams;
import dev.sluice.report.Summary;
import dev.sluice.store.Stores;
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

    @Override
    public Integer call() {
        Account account = new Account(runId, dryRun);
        try (Stores stores = new Stores()) {
            try {
                run(stores, account);
            } catch (RuntimeException | Error e) {
                Failure failure = Failure.of(e).print();
                account.fail(failure.exitCode(), failure.message());
            }
            account.end(stores.statistics());
            if (report != null) {
                writeReport(stores, report, account);
            }
        }
        Summary.print(account);
        return account.exitCode();
    }

    private void run(Stores stores, Account account) {
        if (report != null) {
            Report.checkPath(stores, report);
        }
        Limits limits = options.limits();
        Job script = new Job(SqlFiles.read(stores, job), options.parameters());
        PublishSettings publishing = options.publishing().withRun(runId == null ? "" : script.runKey(runId));
        try (Workspace workspace = new Workspace(limits, stores, publishing)) {
            if (dryRun) {
                script.dryRun(workspace, account);
            } else {
                script.run(workspace, account);
            }
        }
    }

    /** The exit code stays the job's, or a scheduler would repeat a job that has published. */
    private static void writeReport(Stores stores, String path, Account account) {
        try {
            Parallel.await(Parallel.start(() -> Report.write(account, stores, path)));
            account.setReportPath(path);
        } catch (SluiceException e) {
            StandardStreams.error("The report was not written: " + e.getMessage());
        }
    }
}
