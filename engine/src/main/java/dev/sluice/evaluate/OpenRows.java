package dev.sluice.evaluate;

import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;

/** The rows of a batch that have no result yet. The next list is built beside the current one, which views may use. */
final class OpenRows {
    private int[] rows = new int[Batch.MAX_ROWS];
    private int[] next = new int[Batch.MAX_ROWS];
    private int count;

    void reset(int size) {
        System.arraycopy(Rows.ALL, 0, rows, 0, size);
        count = size;
    }

    int[] rows() {
        return rows;
    }

    int count() {
        return count;
    }

    int[] next() {
        return next;
    }

    /** Makes the first {@code kept} rows of {@link #next()} the open ones. */
    void advance(int kept) {
        int[] previous = rows;
        rows = next;
        next = previous;
        count = kept;
    }

    /** Closes the rows at these ascending places of the list, and writes them to {@code closed}. */
    void close(int[] places, int placeCount, int[] closed) {
        Rows.compose(rows, places, placeCount, closed);
        for (int i = 0; i < placeCount; i++) {
            rows[places[i]] = -1;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            next[kept] = rows[i];
            kept += ~rows[i] >>> 31;
        }
        advance(kept);
    }
}
