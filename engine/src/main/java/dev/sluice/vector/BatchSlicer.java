package dev.sluice.vector;

/** Narrows batches to a stretch of their rows, without copying values. */
public final class BatchSlicer {
    private final BatchSelector selector;
    private final int[] range = new int[Batch.MAX_ROWS];

    public BatchSlicer(int columnCount) {
        selector = new BatchSelector(columnCount);
    }

    /** The result is valid until the next call, and for no longer than {@code batch}. */
    public Batch slice(Batch batch, int from, int to) {
        return from == 0
                ? new Batch(batch.columns(), to)
                : selector.select(batch, Rows.range(from, to - from, range), to - from);
    }
}
