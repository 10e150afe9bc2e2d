package dev.sluice.exec.join;

import dev.sluice.vector.WordVector;
import java.util.Arrays;

/**
 * A few thousand ranges that cover any number of integers, and leave out the wide gaps between them. It keeps the least and
 * greatest key of each occupied cell of a grid, and makes the cells wider whenever too many are.
 */
final class KeyRanges {
    private static final int SLOT_BITS = 12;
    private static final int SLOTS = 1 << SLOT_BITS;
    private static final int MAX_CELLS = SLOTS / 2;

    /** A hash table by cell until {@link #finish}, and then in order. A free slot has its low above its high. */
    private long[] lows = filled(Long.MAX_VALUE);

    private long[] highs = filled(Long.MIN_VALUE);
    private int cells;
    private int cellBits;

    void add(WordVector keys, int count) {
        long[] words = keys.words();
        for (int i = 0; i < count; i++) {
            if (!keys.isNull(i)) {
                add(words[i], words[i]);
                while (cells > MAX_CELLS) {
                    widenCells();
                }
            }
        }
    }

    private void add(long low, long high) {
        long cell = low >> cellBits;
        int slot = (int) ((cell * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - SLOT_BITS));
        while (lows[slot] <= highs[slot] && lows[slot] >> cellBits != cell) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        cells += lows[slot] > highs[slot] ? 1 : 0;
        lows[slot] = Math.min(lows[slot], low);
        highs[slot] = Math.max(highs[slot], high);
    }

    private void widenCells() {
        long[] oldLows = lows;
        long[] oldHighs = highs;
        lows = filled(Long.MAX_VALUE);
        highs = filled(Long.MIN_VALUE);
        cells = 0;
        cellBits++;
        for (int slot = 0; slot < SLOTS; slot++) {
            if (oldLows[slot] <= oldHighs[slot]) {
                add(oldLows[slot], oldHighs[slot]);
            }
        }
    }

    /** The ranges do not overlap, so their ends can be sorted apart. */
    void finish() {
        Arrays.sort(lows);
        Arrays.sort(highs);
        lows = Arrays.copyOf(lows, cells);
        highs = Arrays.copyOfRange(highs, SLOTS - cells, SLOTS);
    }

    /** Whether a key may lie between these two, which count too. */
    boolean meets(long low, long high) {
        int found = Arrays.binarySearch(highs, low);
        int first = found >= 0 ? found : -found - 1;
        return first < cells && lows[first] <= high;
    }

    private static long[] filled(long value) {
        long[] slots = new long[SLOTS];
        Arrays.fill(slots, value);
        return slots;
    }
}
