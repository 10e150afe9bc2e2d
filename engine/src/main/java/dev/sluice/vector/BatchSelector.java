package dev.sluice.vector;

/** A {@link Selector} for every column of a batch. */
public final class BatchSelector {
    private final Selector[] selectors;
    private final Vector[] selected;

    public BatchSelector(int columnCount) {
        selectors = Selector.array(columnCount);
        selected = new Vector[columnCount];
    }

    public Batch select(Batch batch, int[] rows, int count) {
        for (int i = 0; i < selected.length; i++) {
            selected[i] = selectors[i].select(batch.column(i), rows, count);
        }
        return new Batch(selected, count);
    }
}
