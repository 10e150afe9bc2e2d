package dev.sluice.report;

import java.util.List;

/** What was published to some destinations. */
public record Totals(long rows, long files, long bytes) {
    public static Totals of(List<Output> outputs) {
        long rows = 0;
        long files = 0;
        long bytes = 0;
        for (Output output : outputs) {
            rows += output.rows();
            files += output.files();
            bytes += output.bytes();
        }
        return new Totals(rows, files, bytes);
    }
}
