package dev.sluice.vector;

import java.util.Arrays;

/** A {@link Selector} for every column of a batch. */
public final class BatchSelector {
    private final Selector[] selectors;
    private final Vector[] selected;

    public BatchSelector(int columnCount) {
        selectors = new Selector[columnCount];
        selected = new Vector[columnCount];
        Arrays.setAll(selectors, _ -> new Selector());
    }

    public Batch select(Batch batch, int[] rows, int count) {
        for (int i = 0; i < selected.length; i++) {
            selected[i] = selectors[i].select(batch.column(i), rows, count);
        }
        return new Batch(selected, count);
    }
}
