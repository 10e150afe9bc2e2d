package dev.sluice.api;

import dev.sluice.each.AfterFailure;
import dev.sluice.each.Each;
import dev.sluice.each.Shard;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.job.Cancellation;
import dev.sluice.job.Failure;
import dev.sluice.job.Job;
import dev.sluice.job.JobRun;
import dev.sluice.job.Setup;
import dev.sluice.job.Statements;
import dev.sluice.report.Account;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** SQL with its parameters. Each way of running it blocks, and has a session of its own. Only {@link #cancel} is for other threads. */
public final class Request {
    private final Setup setup;
    private final String sql;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Cancellation cancellation = new Cancellation();
    private @Nullable String runId;
    private @Nullable String eachName;
    private List<String> eachValues = List.of();
    private Supplier<Shard> shard = () -> Shard.WHOLE;
    private AfterFailure afterFailure = AfterFailure.DECIDE;
    private int overlap = Each.DEFAULT_OVERLAP;
    private boolean needsEach;

    Request(Setup setup, String sql) {
        this.setup = setup;
        this.sql = sql;
    }

    /** The value of {@code $name}. It is typed like a string literal, and never pasted into the SQL. */
    public Request parameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    /** Names a job's run across its retries. Destinations that have committed it are skipped. */
    public Request runId(String id) {
        runId = id;
        return this;
    }

    /** Makes the job run once for each of these values of {@code $name}, as separate transactions, like {@code --each}. */
    public Request each(String name, List<String> values) {
        eachName = name;
        eachValues = List.copyOf(values);
        return this;
    }

    /** Takes only every {@code count}th value of {@link #each}, from the one at {@code index} on. */
    public Request shard(int index, int count) {
        shard = () -> new Shard(index, count);
        needsEach = true;
        return this;
    }

    /** Whether the values after one that fails are run. By default they are, unless they could build on it. */
    public Request keepGoing(boolean always) {
        afterFailure = always ? AfterFailure.KEEP_GOING : AfterFailure.STOP;
        needsEach = true;
        return this;
    }

    /** The most values of {@link #each} that are under way at once, where that changes no result. */
    public Request overlap(int values) {
        overlap = values;
        needsEach = true;
        return this;
    }

    /**
     * Runs the statements as {@code sluice sql} does: each publishes as it ends, and each query's rows go to the handler.
     * What the handler throws stops the query and is thrown from here.
     *
     * @throws SluiceFailure for whatever a user can mend
     */
    public void query(RowsHandler handler) {
        if (runId != null || eachName != null || needsEach) {
            throw new IllegalStateException("A run id and each() are for run() and dryRun(), not for query()");
        }
        cancellation.run(() -> {
            try (Statements statements = new Statements(setup, cancellation::wasRequested)) {
                statements.runAll(new Job(sql, parameters), () -> new HandlerResults(handler));
                return true;
            } catch (SluiceException e) {
                throw failed(Failure.of(e, cancellation.wasRequested()), null);
            }
        });
    }

    /**
     * Runs the statements as {@code sluice run} does: nothing is published unless all succeed.
     *
     * @throws SluiceFailure with the report, for whatever a user can mend
     */
    public JobReport run() {
        return runJob(false);
    }

    /** Binds and plans every statement, and writes nothing. */
    public JobReport dryRun() {
        return runJob(true);
    }

    /** Stops this request, now or when it starts. A job that has begun to publish finishes. */
    public void cancel() {
        cancellation.request();
    }

    private Job job() {
        Job job = new Job(sql, parameters);
        return eachName == null ? job : job.forEach(new Each(eachName, eachValues, shard.get(), afterFailure, overlap));
    }

    private JobReport runJob(boolean dryRun) {
        if (needsEach && eachName == null) {
            throw new IllegalStateException("shard(), keepGoing() and overlap() need each()");
        }
        Account account = new Account(runId, dryRun);
        List<String> plan = new ArrayList<>();
        JobRun run = new JobRun(setup, null, plan::add, cancellation::wasRequested);
        Optional<Failure> failure = cancellation.run(() -> run.run(_ -> job(), account));
        JobReport report = new JobReport(account, plan);
        if (failure.isPresent()) {
            throw failed(failure.get(), report);
        }
        return report;
    }

    private RuntimeException failed(Failure failure, @Nullable JobReport report) {
        if (failure.kind() == ErrorKind.STOPPED && !cancellation.wasRequested()) {
            // The interrupt was the caller's own, and the cleanup has cleared it.
            Thread.currentThread().interrupt();
        }
        return SluiceFailure.of(failure, report);
    }
}
