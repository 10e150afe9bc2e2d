package dev.sluice.spi;

import java.util.List;
import java.util.OptionalDouble;

/** One pass over a table, cut into morsels that workers claim in table order. */
public interface Scan extends AutoCloseable {

    /**
     * Asks, before the start, that all rows with equal values in these partition keys (places in the request's columns)
     * be one morsel. Operators then know that a partition is complete when its morsel ends.
     *
     * @return false, changing nothing, if that would leave workers idle
     */
    default boolean keepTogether(List<Integer> partitionKeys) {
        return false;
    }

    /** Begins to read ahead, within the memory budget. */
    default void start() {}

    /** A reader for one worker thread. */
    ScanReader newReader();

    /** What it has read so far. It may be asked after it is closed. */
    default ScanStatistics statistics() {
        return ScanStatistics.NONE;
    }

    /** The share of its rows that workers have taken up, from 0 to 1, if it keeps count. It may be asked from any thread. */
    default OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    /** Stops reading ahead and frees memory. It may come at any time, from any thread, and more than once. */
    @Override
    default void close() {}
}
