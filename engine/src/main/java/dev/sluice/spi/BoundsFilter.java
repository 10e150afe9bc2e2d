package dev.sluice.spi;

import java.util.function.IntFunction;

/** Decides from statistics whether a set of rows, such as a row group, need not be read. Any thread may call it. */
public interface BoundsFilter {
    BoundsFilter ALL = _ -> true;

    /** {@code bounds} takes a place in {@link ScanRequest#columns()}, and is asked only about filtered columns. */
    boolean mayMatch(IntFunction<ColumnBounds> bounds);

    /** Whether it has yet to learn of partitions that it rules out, so that reading ahead now might fetch those. */
    default boolean awaitsPartitionValues() {
        return false;
    }
}
