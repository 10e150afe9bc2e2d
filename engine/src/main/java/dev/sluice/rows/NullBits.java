package dev.sluice.rows;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.WordArray;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;

/** Which rows of a column are NULL. It takes no memory until one is. */
final class NullBits {
    private final WordArray bits;
    private boolean any;

    NullBits(MemoryAccount memory) {
        bits = new WordArray(memory);
    }

    void append(int at, Vector vector, int count) {
        FlatVector values = vector.values();
        int[] ids = vector.ids();
        long wordsNeeded = (at + (long) count) / Long.SIZE + 1;
        if (any) {
            bits.ensureCapacity(wordsNeeded);
        }
        for (int i = 0; values.mayHaveNulls() && i < count; i++) {
            if (values.isNull(ids[i])) {
                any = true;
                bits.ensureCapacity(wordsNeeded);
                int row = at + i;
                bits.set(row / Long.SIZE, bits.get(row / Long.SIZE) | 1L << row);
            }
        }
    }

    void gather(int[] rows, int count, FlatVector into) {
        if (any) {
            boolean[] nulls = into.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] = (bits.get(rows[i] / Long.SIZE) >>> rows[i] & 1) != 0;
            }
        }
    }

    long bytes() {
        return bits.bytes();
    }

    void clear() {
        bits.clear();
        any = false;
    }
}
