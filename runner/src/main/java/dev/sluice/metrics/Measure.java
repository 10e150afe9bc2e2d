package dev.sluice.metrics;

import dev.sluice.report.Account;
import dev.sluice.report.Totals;
import dev.sluice.report.ValueOutcomes;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.store.StoreStatistics;
import java.util.ArrayList;
import java.util.List;

/** One figure of a run. All are gauges, since each run starts from nothing. Names leave the unit out. */
record Measure(String name, Unit unit, double value, String description) {
    /** With the names that Micrometer and CloudWatch have for it. */
    enum Unit {
        SECONDS("seconds", "Seconds"),
        BYTES("bytes", "Bytes"),
        COUNT("", "Count");

        final String base;
        final String cloudWatch;

        Unit(String base, String cloudWatch) {
            this.base = base;
            this.cloudWatch = cloudWatch;
        }
    }

    /** A failed run has no time of success, and so leaves the last one as it is. */
    static List<Measure> of(Account account, long nowMillis) {
        Totals published = Totals.of(account.outputs());
        StoreStatistics s3 = account.s3();
        ScanStatistics scanned = account.scanned();
        boolean succeeded = account.error().isEmpty();
        List<Measure> measures = new ArrayList<>(List.of(
                seconds("duration", account.millis(), "How long the last run took"),
                seconds("last.run.timestamp", nowMillis, "When the last run ended"),
                count("failed", succeeded ? 0 : 1, "1 if the last run failed"),
                count("exit.code", account.exitCode(), "The last run's exit code"),
                count("checks.passed", account.checksPassed(), "ASSERTs that held"),
                count("published.rows", published.rows(), "Rows published"),
                count("published.files", published.files(), "Files published"),
                bytes("published.size", published.bytes(), "Size of the files published"),
                count("scan.files.read", scanned.filesRead(), "Input files read"),
                count("scan.files.skipped", scanned.filesSkipped(), "Input files pruned"),
                count("scan.row.groups.read", scanned.rowGroupsRead(), "Row groups read"),
                count("scan.row.groups.skipped", scanned.rowGroupsSkipped(), "Row groups pruned"),
                bytes("scan.read", scanned.bytesRead(), "Stored size of the input that was read"),
                bytes("scan.skipped", scanned.bytesSkipped(), "Stored size of the input that was not"),
                count("s3.requests", s3.requests(), "Attempts at S3 requests"),
                count("s3.retries", s3.retries(), "Attempts after a request's first"),
                bytes("s3.read", s3.bytesRead(), "Received from S3"),
                bytes("s3.written", s3.bytesWritten(), "Sent to S3"),
                bytes("spilled", account.spilledBytes(), "Written to the temporary folder"),
                bytes("peak.data", account.peakBytes(), "The peak of the memory pool")));
        account.values().ifPresent(values -> {
            for (ValueOutcomes.Status status : ValueOutcomes.Status.values()) {
                measures.add(count(
                        "values." + status.text().replace('_', '.'),
                        values.count(status),
                        "Values of --each with this outcome"));
            }
        });
        if (succeeded) {
            measures.add(seconds("last.success.timestamp", nowMillis, "When a run last succeeded"));
        }
        return measures;
    }

    private static Measure seconds(String name, long millis, String description) {
        return new Measure(name, Unit.SECONDS, millis / 1000.0, description);
    }

    private static Measure bytes(String name, long value, String description) {
        return new Measure(name, Unit.BYTES, (double) value, description);
    }

    private static Measure count(String name, long value, String description) {
        return new Measure(name, Unit.COUNT, (double) value, description);
    }

    /** As Prometheus spells it, but for the prefix. */
    String flatName() {
        return name.replace('.', '_') + (unit == Unit.COUNT ? "" : "_" + unit.base);
    }
}
