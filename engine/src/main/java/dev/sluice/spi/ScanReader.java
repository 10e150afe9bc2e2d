package dev.sluice.spi;

import dev.sluice.vector.Vector;

/** One worker's cursor. Columns are decoded on demand, so that rows which a filter drops cost little in the others. */
public interface ScanReader {
    int NO_MORSEL = -1;

    /**
     * Leaves the current morsel and claims the next. Over all readers morsels are numbered 0, 1, 2 and so on, in table
     * order and without gaps; one may turn out to have no rows.
     *
     * @return its number, or {@link #NO_MORSEL}
     */
    int nextMorsel();

    /** Moves to the morsel's next batch and tells its size, or 0 at the morsel's end. */
    int nextBatch();

    /**
     * Reads {@code count} rows of the current batch, valid until the next batch. A column is read at most once a batch.
     *
     * @param rows ascending rows of the batch; when {@code count} is the batch's size, all of them
     */
    Vector read(int column, int[] rows, int count);
}
