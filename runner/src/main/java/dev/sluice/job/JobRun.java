package dev.sluice.job;

import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.report.Account;
import dev.sluice.report.Report;
import dev.sluice.store.Store;
import dev.sluice.store.Stores;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One run of a job, from reading its text to writing its report.
 *
 * @param reportPath where to write the report, if anywhere
 * @param planLines gets what a dry run shows
 */
public record JobRun(
        Setup setup, @Nullable String reportPath, Consumer<String> planLines, BooleanSupplier stopRequested) {
    /** Throws nothing. The account, which says whether this is a dry run and under which id, is filled in either way. */
    public Optional<Failure> run(Function<Store, Job> source, Account account) {
        Failure failure = null;
        try (Stores stores = new Stores(setup.environment())) {
            try {
                failure = attempt(source, stores, account).orElse(null);
            } catch (RuntimeException | Error e) {
                failure = Failure.of(e, stopRequested.getAsBoolean()).advised(account.sizing());
            }
            if (failure != null) {
                account.fail(failure.exitCode(), failure.message());
            }
            account.end(stores.statistics());
            if (reportPath != null) {
                writeReport(stores, reportPath, account);
            }
        }
        return Optional.ofNullable(failure);
    }

    /** A single run throws its failure. */
    private Optional<Failure> attempt(Function<Store, Job> source, Stores stores, Account account) {
        if (reportPath != null) {
            Report.checkPath(stores, reportPath);
        }
        Limits limits = setup.limits();
        Job job = source.apply(stores);
        if (job.each().isPresent()) {
            return new Backfill(this, job, job.each().get(), stores, account).run();
        }
        PublishSettings publishing = setup.publishing()
                .withStop(stopRequested)
                .withRun(account.runId().map(job::runKey).orElse(""));

        try (Workspace workspace = new Workspace(limits, stores, publishing)) {
            if (account.isDryRun()) {
                job.dryRun(workspace, account, planLines);
            } else {
                job.run(workspace, account);
            }
        }
        return Optional.empty();
    }

    /** The outcome stays the job's, or a scheduler would repeat a job that has published. */
    private static void writeReport(Stores stores, String path, Account account) {
        try {
            Parallel.await(Parallel.start(() -> Report.write(account, stores, path)));
            account.setReportPath(path);
        } catch (SluiceException e) {
            LoggerFactory.getLogger(JobRun.class).warn("The report was not written: {}", e.getMessage());
        }
    }
}
