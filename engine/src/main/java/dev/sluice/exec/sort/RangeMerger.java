package dev.sluice.exec.sort;

import dev.sluice.rows.RowBuffer;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Merges key ranges for one worker. It reads each run's part from front to back and sorts them together: the keys of a
 * range are close and fit the cache, so that takes few radix passes however many runs there are.
 */
final class RangeMerger {
    private final List<RowBuffer> runs;
    private final KeyRanges ranges;
    private final long limit;
    private final RowBuffer together;
    private final RowSorter sorter;

    RangeMerger(List<RowBuffer> runs, KeyRanges ranges, SortSpec spec) {
        this.runs = runs;
        this.ranges = ranges;
        limit = spec.limit();
        together = spec.newBuffer();
        sorter = new RowSorter(spec.keysThenMorsel(), spec.memory());
    }

    /** Hands over the range's rows in order, as far as they are within the sort's limit. */
    void merge(int range, Consumer<Batch> consumer) {
        long wanted = limit;
        List<Integer> present = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            wanted -= ranges.start(range, run);
            if (ranges.start(range, run) < ranges.start(range + 1, run)) {
                present.add(run);
            }
        }
        if (wanted <= 0) {
            return;
        }
        for (int run : present) {
            int from = ranges.start(range, run);
            int count = (int) Math.min(wanted, (long) ranges.start(range + 1, run) - from);
            runs.get(run).forEachBatch(from, from + count, present.size() == 1 ? consumer : together::append);
        }
        if (present.size() > 1) {
            sorter.forEachBatch(together, wanted, consumer);
            together.clear();
        }
    }

    void free() {
        sorter.free();
    }
}
