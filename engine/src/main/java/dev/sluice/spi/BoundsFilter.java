package dev.sluice.spi;

import java.util.function.IntFunction;

/** Decides from statistics whether a set of rows, such as a row group, need not be read. Any thread may call it. */
public interface BoundsFilter {
    BoundsFilter ALL = _ -> true;

    /** {@code bounds} takes a place in {@link ScanRequest#columns()}, and is asked only about filtered columns. */
    boolean mayMatch(IntFunction<ColumnBounds> bounds);

    /** Whether {@link #mayMatch} can ever ask about this column. */
    default boolean looksAt(int column) {
        return false;
    }

    default WantedValues wantedOf(int column) {
        return WantedValues.ANY;
    }

    /** Whether a join has yet to tell it which values of this column it wants. */
    default boolean awaitsKeysOf(int column) {
        return false;
    }

    /** Whether it has yet to learn of partitions that it rules out, so that reading ahead now might fetch those. */
    default boolean awaitsPartitionValues() {
        return false;
    }
}
