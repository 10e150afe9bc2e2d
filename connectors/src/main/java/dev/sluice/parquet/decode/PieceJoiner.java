package dev.sluice.parquet.decode;

import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Dictionary;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Puts together a batch that spans pages: as ids while all its pages use the dictionary, else as copied values. */
final class PieceJoiner {
    private final FlatVector values;
    private final int[] ids = new int[Batch.MAX_ROWS];
    private final int[] targets = new int[Batch.MAX_ROWS];
    private @Nullable Dictionary dictionary;
    private int size;

    PieceJoiner(Type type) {
        values = FlatVector.allocate(type);
    }

    void reset() {
        values.reset();
        dictionary = null;
        size = 0;
    }

    void add(Vector piece, int count) {
        if (piece instanceof DictionaryVector coded && (size == 0 || dictionary != null)) {
            // A chunk's later dictionary only has NULL added, so the earlier ids still hold.
            dictionary = coded.dictionary();
            System.arraycopy(coded.ids(), 0, ids, size, count);
        } else {
            if (dictionary != null) {
                values.copy(dictionary.values(), ids, Rows.ALL, size);
                dictionary = null;
            }
            values.copy(piece.values(), piece.ids(), Rows.range(size, count, targets), count);
        }
        size += count;
    }

    Vector result() {
        return dictionary == null ? values : new DictionaryVector(dictionary, ids);
    }
}
