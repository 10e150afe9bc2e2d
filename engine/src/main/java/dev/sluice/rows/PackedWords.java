package dev.sluice.rows;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.memory.WordArray;
import org.jspecify.annotations.Nullable;

/** Words as their distances from the least, in 1 to 32 bits each, so that many more of them stay in the cache. */
final class PackedWords {
    private final WordArray packed;
    private final long base;
    private final int widthShift;

    private PackedWords(WordArray packed, long base, int widthShift) {
        this.packed = packed;
        this.base = base;
        this.widthShift = widthShift;
    }

    /** Empties the array if its words are narrow enough to pack; otherwise leaves it, and gives null. */
    static @Nullable PackedWords from(WordArray words, int size, MemoryAccount memory) {
        long[] batch = Scratch.words();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int first = 0; first < size; first += batch.length) {
            int count = Math.min(batch.length, size - first);
            words.read(first, count, batch);
            for (int i = 0; i < count; i++) {
                min = Math.min(min, batch[i]);
                max = Math.max(max, batch[i]);
            }
        }
        int bits = Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(max - min));
        if (size <= MemoryPool.PAGE_WORDS || bits > Integer.SIZE) {
            return null;
        }
        int widthShift = Integer.SIZE - Integer.numberOfLeadingZeros(bits - 1);
        int perWord = Long.SIZE >> widthShift;
        WordArray packed = new WordArray(memory);
        for (int first = 0; first < size; first += batch.length) {
            int count = Math.min(batch.length, size - first);
            words.read(first, count, batch);
            packed.write(first / perWord, batch, packInPlace(batch, count, min, widthShift));
        }
        words.clear();
        return new PackedWords(packed, min, widthShift);
    }

    private static int packInPlace(long[] words, int count, long base, int widthShift) {
        int perWord = Long.SIZE >> widthShift;
        int filled = 0;
        for (int first = 0; first < count; first += perWord) {
            long word = 0;
            for (int i = 0; i < Math.min(perWord, count - first); i++) {
                word |= (words[first + i] - base) << (i << widthShift);
            }
            words[filled++] = word;
        }
        return filled;
    }

    void gather(int[] rows, int count, long[] into) {
        long[][] pages = packed.pages();
        long mask = (1L << (1 << widthShift)) - 1;
        int rowShift = Integer.numberOfTrailingZeros(Long.SIZE) - widthShift;
        for (int i = 0; i < count; i++) {
            int index = rows[i] >>> rowShift;
            into[i] = base
                    + (pages[index >>> WordArray.PAGE_SHIFT][index & WordArray.PAGE_MASK] >>> (rows[i] << widthShift)
                            & mask);
        }
    }

    long bytes() {
        return packed.bytes();
    }

    void clear() {
        packed.clear();
    }
}
