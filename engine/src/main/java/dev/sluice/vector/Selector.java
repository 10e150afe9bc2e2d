package dev.sluice.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Narrows one column to some of its rows, batch after batch, without copying values or losing a dictionary. */
public final class Selector {
    private int @Nullable [] ids;

    public static Selector[] array(int length) {
        Selector[] selectors = new Selector[length];
        Arrays.setAll(selectors, _ -> new Selector());
        return selectors;
    }

    /** The result is valid until the next call, and for no longer than {@code vector} and {@code rows}. */
    public Vector select(Vector vector, int[] rows, int count) {
        if (vector instanceof FlatVector flat) {
            return new SelectedVector(flat, rows);
        }
        if (vector instanceof DictionaryVector coded && coded.isConstant()) {
            return vector;
        }
        if (ids == null) {
            ids = new int[Batch.MAX_ROWS];
        }
        Rows.compose(vector.ids(), rows, count, ids);
        return vector instanceof DictionaryVector coded
                ? new DictionaryVector(coded.dictionary(), ids)
                : new SelectedVector(vector.values(), ids);
    }
}
