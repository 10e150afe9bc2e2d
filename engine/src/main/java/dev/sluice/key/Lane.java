package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.WordArray;

/**
 * One word of every key in a table. It keeps a window of 2^bits values that holds all its words, so that keys can be
 * packed; while all its words are equal it stores none.
 */
final class Lane {
    private static final int UNSET = -1;

    /** Up to this many keys a rebuild is cheap. Beyond, a window must double when it moves, so that rebuilds are few. */
    private static final int FEW_KEYS = 8192;

    /** Keeps a window from creeping wider with every refill. */
    private static final int MAX_BITS_AHEAD = 6;

    private final WordArray stored;
    private long base;
    private int bits = UNSET;

    /** A table that is cleared and filled again, partition after partition, will likely need as wide a window. */
    private int bitsLastTime;

    Lane(MemoryAccount memory) {
        stored = new WordArray(memory);
    }

    long base() {
        return base;
    }

    int bits() {
        return Math.max(bits, 0);
    }

    long bytes() {
        return stored.bytes();
    }

    boolean holds(long word) {
        return bits == Long.SIZE || (bits != UNSET && (word - base) >>> bits == 0);
    }

    boolean holdsAll(LaneWords input, int count) {
        if (input.isConstant() || bits == UNSET || bits == Long.SIZE) {
            return holds(input.get(0));
        }
        long[] words = input.words(count);
        long offsets = 0;
        for (int i = 0; i < count; i++) {
            offsets |= words[i] - base;
        }
        return offsets >>> bits == 0;
    }

    /** Moves the window so that it holds the input as well as the {@code size} stored words. */
    void widen(LaneWords input, int count, int size) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int id = 0; id < size; id++) {
            min = Math.min(min, get(id));
            max = Math.max(max, get(id));
        }
        long storedMin = min;
        long storedMax = max;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, input.get(i));
            max = Math.max(max, input.get(i));
        }
        int needed = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        if (bits <= 0 && needed > 0) {
            startStoring(size);
        }
        bits = size > FEW_KEYS
                ? Math.clamp(Math.max(bits + 1, Math.min(bitsLastTime, needed + MAX_BITS_AHEAD)), needed, Long.SIZE)
                : needed;
        long slack = (bits == Long.SIZE ? -1 : (1L << bits) - 1) - (max - min);
        if (min >= 0 && min <= slack) {
            base = 0;
        } else if (min == storedMin) {
            base = min;
        } else {
            base = min - (max == storedMax ? slack : slack >>> 1);
        }
    }

    /** Gives up packing: from now on the window holds everything. */
    void widenFully() {
        bits = Long.SIZE;
    }

    private void startStoring(int size) {
        stored.ensureCapacity(size);
        for (int id = 0; id < size; id++) {
            stored.set(id, base);
        }
    }

    /** Stores the given rows of the input under consecutive ids. */
    void append(int firstId, LaneWords input, int[] rows, int count) {
        if (bits > 0) {
            stored.ensureCapacity((long) firstId + count);
            for (int i = 0; i < count; i++) {
                stored.set(firstId + i, input.get(rows[i]));
            }
        }
    }

    long get(int id) {
        return bits > 0 ? stored.get(id) : base;
    }

    void read(int firstId, int count, LaneWords into) {
        if (bits > 0) {
            stored.read(firstId, count, into.fill());
        } else {
            into.setConstant(base);
        }
    }

    /** Keeps only the window. */
    void dropWords() {
        stored.clear();
    }

    void clear() {
        stored.clear();
        bitsLastTime = bits();
        bits = UNSET;
    }
}
