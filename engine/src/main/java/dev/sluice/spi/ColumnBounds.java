package dev.sluice.spi;

import dev.sluice.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is certain about a column in a set of rows. The bounds have the column's type, need not be values that occur, and
 * are null when unknown. NaN is the greatest double, so a maximum that may leave it out is unknown.
 */
public record ColumnBounds(@Nullable Value min, @Nullable Value max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ColumnBounds UNKNOWN = new ColumnBounds(null, null, true, true);

    /** The bounds of rows that all have this value. */
    public static ColumnBounds of(Value value) {
        return value.isNull() ? new ColumnBounds(null, null, true, false) : new ColumnBounds(value, value, false, true);
    }
}
