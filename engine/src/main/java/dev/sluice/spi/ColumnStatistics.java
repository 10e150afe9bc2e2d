package dev.sluice.spi;

import dev.sluice.type.Value;
import org.jspecify.annotations.Nullable;

/** Guesses about a column: its bounds, which are null when unknown, and its distinct values, which are infinite then. */
public record ColumnStatistics(
        @Nullable Value min, @Nullable Value max, double distinct) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, Double.POSITIVE_INFINITY);
}
