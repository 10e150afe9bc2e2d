package dev.sluice.each;

import dev.sluice.error.SluiceException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A parameter with the values that a job is run for, each as a transaction of its own.
 *
 * @param values those of all shards, in order
 * @param overlap the most values that may be under way at once
 */
public record Each(String name, List<String> values, Shard shard, AfterFailure afterFailure, int overlap) {
    /** More than a year of hours. A destination's head holds an id for each. */
    public static final int MAX_VALUES = 10_000;

    /** With this many, a small job's promotions follow each other without a gap. */
    public static final int DEFAULT_OVERLAP = 4;

    private static final int MAX_OVERLAP = 16;

    public Each {
        values = List.copyOf(values);
        if (values.isEmpty()) {
            throw SluiceException.usage("--each has no values for " + name);
        }
        checkCount(values.size());
        Set<String> seen = new HashSet<>();
        for (String value : values) {
            if (!seen.add(value)) {
                throw SluiceException.usage(
                        "--each gives " + name + " the value '" + value + "' twice. Give each value once");
            }
        }
        if (overlap < 1 || overlap > MAX_OVERLAP) {
            throw SluiceException.usage("--overlap takes a whole number from 1 to " + MAX_OVERLAP + ", not " + overlap);
        }
    }

    static void checkCount(long count) {
        if (count > MAX_VALUES) {
            throw SluiceException.usage("--each takes at most " + MAX_VALUES + " values over all shards, and these are "
                    + count + " or more. Split them over several runs, or let each value stand for more data");
        }
    }

    /** Those of this shard. */
    public List<String> ownValues() {
        return shard.of(values);
    }
}
