package dev.sluice.exec.window;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.exec.sort.RowSorter;
import dev.sluice.exec.sort.SortColumn;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSlicer;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * The values of a frame that moves. The values of a span of rows are ranked, and a tree over the ranks counts those in
 * the frame as rows enter and leave it. The span is twice what a page of frames covers, so memory grows with the width
 * of a frame and not with the partition.
 */
final class SlidingValues implements FrameValues {
    private static final int MAX_SPAN_ROWS = 1 << 29;

    private final CountedRows counted;
    private final Frames frames;
    private final MemoryAccount memory;

    /** Whether a node has the greater of its children's counts, and not their sum. */
    private final boolean keepsGreatest;

    private final long[] starts;
    private final long[] ends;
    private long spanStart;
    private long spanEnd;

    /** By row within the span. */
    private int[] ranks = {};

    /** By rank, a row within the span. */
    private int[] examples = {};

    /** Node n has children 2n and 2n + 1, and the second half are the leaves. */
    private int[] tree = {};

    private int distinct;

    SlidingValues(CountedRows counted, Frames frames, boolean keepsGreatest, MemoryAccount memory) {
        this.counted = counted;
        this.frames = frames;
        this.keepsGreatest = keepsGreatest;
        this.memory = memory;
        starts = new long[frames.parts()];
        ends = new long[frames.parts()];
    }

    @Override
    public void begin() {
        long from = Long.MAX_VALUE;
        long to = 0;
        for (int frame = 0; frame < frames.count; frame++) {
            if (frames.size(frame) > 0) {
                from = Math.min(from, frames.starts[0][frame]);
                to = Math.max(to, frames.ends[frames.parts() - 1][frame]);
            }
        }
        if (from < to && (from < spanStart || to > spanEnd)) {
            release();
            spanStart = from;
            spanEnd = Math.min(counted.size(), to + (to - from));
            rankSpan();
        }
    }

    private void rankSpan() {
        if (spanEnd - spanStart > MAX_SPAN_ROWS) {
            throw new SluiceException(
                    ErrorKind.MEMORY,
                    "A moving frame of a quantile, mode or distinct count is over the limit of " + MAX_SPAN_ROWS / 2
                            + " rows");
        }
        PagedColumn values = counted.values();
        RowBuffer span = new RowBuffer(List.of(values.type()), memory);
        BatchSlicer slicer = new BatchSlicer(1);
        for (long row = spanStart; row < spanEnd; row = spanStart + span.size()) {
            int from = PagedColumn.indexOf(row);
            int to = (int) Math.min(PagedColumn.PAGE_ROWS, from + spanEnd - row);
            span.append(slicer.slice(new Batch(new Vector[] {values.page(row)}, to), from, to));
        }
        List<SortColumn> key = List.of(new SortColumn(0, false, false));
        RowSorter sorter = new RowSorter(key, memory);
        int[] order = sorter.order(span);
        ranks = memory.ints(span.size());
        examples = memory.ints(span.size());
        KeyChanges changes = new KeyChanges(span.types(), key);
        RowBuffer.Reader reader = span.newReader();
        int rank = -1;
        for (int first = 0; first < span.size(); first += Batch.MAX_ROWS) {
            int[] rows = Arrays.copyOfRange(order, first, Math.min(span.size(), first + Batch.MAX_ROWS));
            boolean[] isNew = changes.find(reader.gather(rows, rows.length));
            for (int i = 0; i < rows.length; i++) {
                rank += isNew[i] ? 1 : 0;
                ranks[rows[i]] = rank;
                examples[rank] = rows[i];
            }
        }
        sorter.free();
        span.clear();
        tree = memory.ints(2 * Integer.highestOneBit(2 * rank + 1));
    }

    @Override
    public void moveTo(int frame) {
        for (int part = 0; part < starts.length; part++) {
            long from = frames.starts[part][frame];
            long to = frames.ends[part][frame];
            count(starts[part], Math.min(ends[part], from), -1);
            count(Math.max(starts[part], to), ends[part], -1);
            count(from, Math.min(to, starts[part]), 1);
            count(Math.max(from, ends[part]), to, 1);
            starts[part] = from;
            ends[part] = to;
        }
    }

    private void count(long from, long to, int change) {
        for (long row = from; row < to; row++) {
            int leaf = tree.length / 2 + ranks[(int) (row - spanStart)];
            distinct += Integer.signum(tree[leaf] + change) - Integer.signum(tree[leaf]);
            tree[leaf] += change;
            for (int node = leaf / 2; node > 0; node /= 2) {
                tree[node] = keepsGreatest ? Math.max(tree[2 * node], tree[2 * node + 1]) : tree[node] + change;
            }
        }
    }

    int distinct() {
        return distinct;
    }

    @Override
    public long atPlace(long place) {
        int node = 1;
        while (node < tree.length / 2) {
            node *= 2;
            if (place >= tree[node]) {
                place -= tree[node++];
            }
        }
        return spanStart + examples[node - tree.length / 2];
    }

    @Override
    public long mostFrequent() {
        int node = 1;
        while (node < tree.length / 2) {
            node = tree[2 * node] == tree[node] ? 2 * node : 2 * node + 1;
        }
        return spanStart + examples[node - tree.length / 2];
    }

    @Override
    public void release() {
        memory.free(ranks);
        memory.free(examples);
        memory.free(tree);
        ranks = new int[0];
        examples = ranks;
        tree = ranks;
        Arrays.fill(starts, 0);
        Arrays.fill(ends, 0);
        spanEnd = 0;
        distinct = 0;
    }
}
