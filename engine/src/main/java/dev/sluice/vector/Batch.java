package dev.sluice.vector;

import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Up to {@link #MAX_ROWS} rows as columns. It is valid until the call that received it returns. */
@SuppressWarnings("ArrayRecordComponent") // Operators refill one array for every batch.
public record Batch(Vector[] columns, int size) {
    /** Small enough for a pipeline's vectors to stay in the processor's cache. */
    public static final int MAX_ROWS = 2048;

    /** Batches are outside the memory budget, so those of long strings must have fewer rows. */
    private static final long MAX_BYTES = 2 << 20;

    /** How many rows to put in a batch, given that so many rows take so many bytes. */
    public static int rowsFor(long bytes, long rows) {
        return Math.clamp(MAX_BYTES / Math.max(1, bytes / Math.max(1, rows)), 1, MAX_ROWS);
    }

    public Vector column(int index) {
        return columns[index];
    }

    /** The same rows with only these columns, which are put in {@code into}. */
    public Batch pick(int[] indexes, Vector[] into) {
        for (int i = 0; i < indexes.length; i++) {
            into[i] = columns[indexes[i]];
        }
        return new Batch(into, size);
    }

    /** One row as values, for tests and for results that are known to be small. */
    public List<Value> row(int row) {
        List<Value> values = new ArrayList<>(columns.length);
        for (Vector column : columns) {
            values.add(column.get(row));
        }
        return values;
    }
}
