package dev.sluice.exec.sort;

import dev.sluice.rows.ColumnBuffer;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** One thread's access to only the key columns of a buffer. */
final class KeyReader {
    private final List<SortColumn> keys;
    private final ColumnBuffer.Reader[] readers;
    private final Vector[] vectors;

    KeyReader(RowBuffer buffer, List<SortColumn> keys) {
        this.keys = keys;
        readers = new ColumnBuffer.Reader[keys.size()];
        vectors = new Vector[keys.size()];
        Arrays.setAll(readers, i -> buffer.column(keys.get(i).column()).newReader());
    }

    Batch gather(int[] rows, int count) {
        Arrays.setAll(vectors, i -> readers[i].gather(rows, count));
        return new Batch(vectors, count);
    }

    List<Value> key(int row) {
        return gather(new int[] {row}, 1).row(0);
    }

    /** Negative if the row comes before the key. */
    int compare(int row, List<Value> key) {
        int[] rows = {row};
        for (int i = 0; i < readers.length; i++) {
            int order = keys.get(i).compare(readers[i].gather(rows, 1).get(0), key.get(i));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
