package dev.sluice.exec.sort;

import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of the merged order, as the blocks that hold its rows.
 *
 * @param rowsBefore how many rows lie in earlier blocks of all runs
 */
record KeyRange(List<Part> parts, long rowsBefore) {
    /**
     * One run's blocks. The first may begin with rows that come before {@code from}, and the last may end with rows
     * that do not come before {@code to}.
     */
    record Part(
            int run,
            int fromBlock,
            int toBlock,
            @Nullable Cut from,
            @Nullable Cut to) {}

    /**
     * A place in the merged order: after the rows with this key, or this start of a key, in the runs up to {@code
     * lastRun}. Equal keys thus order by their run, and a frequent key can be cut too.
     */
    record Cut(List<SortColumn> keys, List<Value> key, int lastRun) {
        /** Whether a row of a run comes before it, given the row's value for each key by number. */
        boolean follows(IntFunction<Value> row, int run) {
            for (int i = 0; i < keys.size(); i++) {
                int order = keys.get(i).compare(row.apply(i), key.get(i));
                if (order != 0) {
                    return order < 0;
                }
            }
            return run <= lastRun;
        }

        /** How many rows of a sorted batch come before it. */
        int rowsBefore(Batch batch, int run) {
            int low = 0;
            for (int high = batch.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (follows(i -> batch.column(keys.get(i).column()).get(middle), run)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
