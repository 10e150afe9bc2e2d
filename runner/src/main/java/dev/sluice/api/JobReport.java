package dev.sluice.api;

import static java.util.Objects.requireNonNull;

import dev.sluice.publish.Published;
import dev.sluice.report.Account;
import dev.sluice.report.Report;
import dev.sluice.report.Summary;
import dev.sluice.report.Totals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a job did, or in a dry run what it would do. */
public final class JobReport {
    private final Account account;
    private final List<String> plan;

    /**
     * One destination.
     *
     * @param removed the paths that were replaced, or in a dry run those that could be
     * @param skipped whether it had committed this run id already
     */
    public record Output(
            String destination, long rows, long bytes, List<String> added, List<String> removed, boolean skipped) {}

    /** An ASSERT that began. Its message is empty if it has none. */
    public record Check(int line, String message, boolean passed) {}

    /** How a value of {@link Request#each} ended. */
    public enum Status {
        SUCCEEDED,
        /** Every destination had committed it under this run id. */
        SKIPPED,
        FAILED,
        NOT_RUN
    }

    /** One value of {@link Request#each}. It has an error only if it failed. */
    public record ValueOutcome(String value, Status status, long rows, Optional<String> error) {}

    JobReport(Account account, List<String> plan) {
        this.account = account;
        this.plan = List.copyOf(plan);
    }

    public Duration duration() {
        return Duration.ofMillis(account.millis());
    }

    public long rowsPublished() {
        return Totals.of(account.outputs()).rows();
    }

    public List<Output> outputs() {
        return account.outputs().stream()
                .map(output -> new Output(
                        output.destination(),
                        output.rows(),
                        output.bytes(),
                        paths(output.added()),
                        paths(output.removed()),
                        output.skipped()))
                .toList();
    }

    private static List<String> paths(List<Published.File> files) {
        return files.stream().map(Published.File::path).sorted().toList();
    }

    public List<Check> checks() {
        return account.checks().stream()
                .map(step -> new Check(step.line(), requireNonNull(step.check()), step.outcome() != null))
                .toList();
    }

    /** This shard's values in order; none for a single run. */
    public List<ValueOutcome> values() {
        return account.values().stream()
                .flatMap(values -> values.entries().stream())
                .map(entry -> new ValueOutcome(
                        entry.value(),
                        Status.valueOf(entry.status().name()),
                        entry.rows(),
                        Optional.ofNullable(entry.error())))
                .toList();
    }

    /** The lines that {@code --dry-run} prints; none for a real run. */
    public List<String> plan() {
        return plan;
    }

    /** All that {@code --report} writes, with the inputs, requests and memory too. */
    public String toJson() {
        return Report.json(account);
    }

    /** The one-line summary. */
    @Override
    public String toString() {
        return Summary.line(account);
    }
}
