package dev.sluice.vector;

import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Up to {@link #MAX_ROWS} rows as columns. It is valid until the call that received it returns. */
@SuppressWarnings("ArrayRecordComponent") // Operators refill one array for every batch.
public record Batch(Vector[] columns, int size) {
    /** Small enough for a pipeline's vectors to stay in the processor's cache. */
    public static final int MAX_ROWS = 2048;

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
