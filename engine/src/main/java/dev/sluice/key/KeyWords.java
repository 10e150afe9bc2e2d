package dev.sluice.key;

import dev.sluice.rows.Hashes;
import dev.sluice.vector.Batch;
import java.util.Arrays;

/** One thread's batch of keys as lanes of words, and the one word, its code, that each key is looked up by. */
final class KeyWords {
    /** The code of a key outside the lanes' windows. Packed codes leave the sign bit clear. */
    static final long OUTSIDE = -1;

    static final int MAX_PACKED_BITS = Long.SIZE - 1;

    final LaneWords[] inputs;
    final long[] codes = new long[Batch.MAX_ROWS];

    /** Space for an index to work in. */
    final long[] scratch = new long[Batch.MAX_ROWS];

    private final Lane[] lanes;

    KeyWords(Lane[] lanes) {
        this.lanes = lanes;
        inputs = new LaneWords[lanes.length];
        Arrays.setAll(inputs, _ -> new LaneWords());
    }

    /** The keys side by side in one word if {@code packed}, else their hashes. All must lie in the windows. */
    void computeCodes(int count, boolean packed) {
        Arrays.fill(codes, 0, count, 0);
        int shift = 0;
        for (int i = 0; i < lanes.length; i++) {
            if (lanes[i].bits() == 0) {
                continue;
            }
            if (packed) {
                pack(inputs[i].words(count), lanes[i].base(), shift, count, codes);
                shift += lanes[i].bits();
            } else {
                hash(inputs[i].words(count), count, codes);
            }
        }
    }

    /** Replaces the codes of keys that lie outside a window. */
    void markOutsiders(int count) {
        for (int lane = 0; lane < lanes.length; lane++) {
            if (!lanes[lane].holdsAll(inputs[lane], count)) {
                long[] words = inputs[lane].words(count);
                for (int i = 0; i < count; i++) {
                    codes[i] |= lanes[lane].holds(words[i]) ? 0 : OUTSIDE;
                }
            }
        }
    }

    boolean equalsStored(int row, int id) {
        for (int i = 0; i < lanes.length; i++) {
            if (inputs[i].get(row) != lanes[i].get(id)) {
                return false;
            }
        }
        return true;
    }

    boolean equalRows(int row, int otherRow) {
        for (LaneWords input : inputs) {
            if (input.get(row) != input.get(otherRow)) {
                return false;
            }
        }
        return true;
    }

    private static void pack(long[] words, long base, int shift, int count, long[] codes) {
        for (int i = 0; i < count; i++) {
            codes[i] |= (words[i] - base) << shift;
        }
    }

    /** Hashes leave the sign bit clear too. */
    private static void hash(long[] words, int count, long[] codes) {
        for (int i = 0; i < count; i++) {
            codes[i] = Hashes.combine(codes[i], words[i]) >>> 1;
        }
    }
}
