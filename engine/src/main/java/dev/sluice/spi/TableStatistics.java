package dev.sluice.spi;

import java.util.function.IntFunction;

/**
 * Guesses about some partitions of a table. Wrong ones cost time, but change no rows.
 *
 * @param columns takes an index into {@link Table#columns()}
 */
public record TableStatistics(double rows, IntFunction<ColumnStatistics> columns) {
    /** With nothing known about the columns. */
    public static TableStatistics ofRows(long rows) {
        return new TableStatistics((double) rows, _ -> ColumnStatistics.UNKNOWN);
    }
}
