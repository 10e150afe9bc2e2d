package dev.sluice.estimate;

import dev.sluice.spi.ColumnStatistics;
import dev.sluice.type.Layout;
import dev.sluice.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds in the table that it comes from. Filters on other columns and joins leave this as it is: they
 * only thin out how often each value occurs.
 *
 * @param tableRows the rows of that table, which also bound the distinct combinations of its columns
 * @param min as a number, or NaN if unknown
 */
public record ColumnGuess(double distinct, double tableRows, double min, double max) {
    /** Taken to be a key, since columns that are joined on mostly are one, or refer to one. */
    static ColumnGuess unknown(double rows) {
        return new ColumnGuess(rows, rows, Double.NaN, Double.NaN);
    }

    static ColumnGuess of(ColumnStatistics known, double rows) {
        double min = number(known.min());
        double max = number(known.max());
        double distinct = Math.min(rows, known.distinct());
        Value least = known.min();
        if (least != null && !least.type().isFloatingPoint() && max >= min) {
            distinct = Math.min(distinct, max - min + 1);
        }
        return new ColumnGuess(Math.max(1, distinct), rows, min, max);
    }

    /** A number in the order of the type's values, or NaN. */
    static double number(@Nullable Value value) {
        if (value == null || value.isNull() || value.type().layout() != Layout.WORD) {
            return Double.NaN;
        }
        return value.type().isFloatingPoint() ? value.asDouble() : (double) value.word();
    }

    boolean looksUnique() {
        return 2 * distinct >= tableRows;
    }
}
