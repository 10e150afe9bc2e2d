package dev.sluice.report;

import dev.sluice.memory.MemoryPool;
import dev.sluice.publish.Published;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.statement.Outcome;
import dev.sluice.store.StoreStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a job did, gathered as it runs, for its summary and its report. */
public final class Account {
    final @Nullable String runId;
    final boolean dryRun;
    final List<Step> steps = new ArrayList<>();
    final List<Output> outputs = new ArrayList<>();
    long statements;
    long checksPassed;
    long outputsSkipped;
    ScanStatistics scanned = ScanStatistics.NONE;
    Sizing sizing = Sizing.NONE;
    StoreStatistics s3 = StoreStatistics.NONE;
    long peakBytes;
    long spilledBytes;
    long millis;

    @Nullable
    String error;

    @Nullable
    String reportPath;

    @Nullable
    ValueOutcomes values;

    /** What is known of the engine that computed the COPYs; nothing if that was our own. */
    Supplier<Map<String, String>> engine = Map::of;

    private final long started = System.nanoTime();
    private int exitCode;

    /**
     * A statement that was begun.
     *
     * @param check the message of an ASSERT, empty if it has none; null for any other statement
     * @param outcome null if it failed
     */
    public record Step(
            int line,
            @Nullable String check,
            long millis,
            @Nullable Outcome outcome) {}

    public Account(@Nullable String runId, boolean dryRun) {
        this.runId = runId;
        this.dryRun = dryRun;
    }

    /** Runs a statement, and notes it whether or not it fails. */
    public Step step(ScriptStatement statement, Supplier<Outcome> run) {
        long begun = System.nanoTime();
        Outcome outcome = null;
        try {
            outcome = run.get();
        } finally {
            String check = statement.tree() instanceof Statement.Assert assertion
                    ? Objects.requireNonNullElse(assertion.message(), "")
                    : null;
            steps.add(new Step(statement.line(), check, millisSince(begun), outcome));
        }
        statements++;
        checksPassed += steps.getLast().check != null && !dryRun ? 1 : 0;
        outcome.scans().forEach(scan -> scanned = scanned.plus(scan.statistics()));
        return steps.getLast();
    }

    private static long millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1_000_000;
    }

    /** In a dry run, an output's removed files are those that it could replace. */
    public void add(Published output) {
        outputs.add(Output.of(output));
        outputsSkipped += output.skipped() ? 1 : 0;
    }

    public void setMemory(MemoryPool memory, Sizing found) {
        sizing = found;
        peakBytes = memory.peak();
        spilledBytes = memory.spillSpace().written();
    }

    public void setEngine(Supplier<Map<String, String>> facts) {
        engine = facts;
    }

    public void fail(int code, String message) {
        exitCode = code;
        error = message;
    }

    public void end(StoreStatistics statistics) {
        s3 = s3.plus(statistics);
        millis = millisSince(started);
    }

    public void setReportPath(String path) {
        reportPath = path;
    }

    public Optional<String> runId() {
        return Optional.ofNullable(runId);
    }

    public boolean isDryRun() {
        return dryRun;
    }

    public Optional<String> error() {
        return Optional.ofNullable(error);
    }

    public List<Output> outputs() {
        return Collections.unmodifiableList(outputs);
    }

    /** Whether it has destinations, and all had committed this run already. */
    public boolean isSkipped() {
        return !outputs.isEmpty() && outputs.stream().allMatch(Output::skipped);
    }

    /** Empty unless this is a backfill. */
    public Optional<ValueOutcomes> values() {
        return Optional.ofNullable(values);
    }

    public Sizing sizing() {
        return sizing;
    }

    /** The ASSERTs that began. A dry run evaluates none. */
    public List<Step> checks() {
        return steps.stream().filter(step -> step.check() != null && !dryRun).toList();
    }

    public long checksPassed() {
        return checksPassed;
    }

    /** Of the statements that succeeded. */
    public ScanStatistics scanned() {
        return scanned;
    }

    public StoreStatistics s3() {
        return s3;
    }

    public long peakBytes() {
        return peakBytes;
    }

    public long spilledBytes() {
        return spilledBytes;
    }

    public long millis() {
        return millis;
    }

    public int exitCode() {
        return exitCode;
    }
}
