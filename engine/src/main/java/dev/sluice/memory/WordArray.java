package dev.sluice.memory;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.Arrays;

/** A growing array of longs, at first all zero, on pooled pages. It starts with less than a page, as many stay small. */
public final class WordArray {
    public static final int PAGE_SHIFT = Integer.numberOfTrailingZeros(MemoryPool.PAGE_WORDS);
    public static final int PAGE_MASK = MemoryPool.PAGE_WORDS - 1;

    private static final int SMALLEST = 16;
    private static final long MAX_WORDS = Integer.MAX_VALUE - PAGE_MASK;

    private final MemoryAccount memory;
    private long[][] pages = {{}};
    private int capacity;

    public WordArray(MemoryAccount memory) {
        this.memory = memory;
    }

    /** Word {@code i} is {@code pages()[i >>> PAGE_SHIFT][i & PAGE_MASK]}. Growing may replace the result. */
    public long[][] pages() {
        return pages;
    }

    public long bytes() {
        return (long) capacity * Long.BYTES;
    }

    public long get(int index) {
        return pages[index >>> PAGE_SHIFT][index & PAGE_MASK];
    }

    public void set(int index, long value) {
        pages[index >>> PAGE_SHIFT][index & PAGE_MASK] = value;
    }

    public void ensureCapacity(long words) {
        if (words > capacity) {
            grow(words);
        }
    }

    private void grow(long words) {
        if (words > MAX_WORDS) {
            throw new SluiceException(
                    ErrorKind.MEMORY, "One column of an operator's working set is over the limit of 16 GiB");
        }
        if (capacity < MemoryPool.PAGE_WORDS) {
            long[] first = memory.words(Math.clamp(Long.highestOneBit(2 * words - 1), SMALLEST, MemoryPool.PAGE_WORDS));
            System.arraycopy(pages[0], 0, first, 0, capacity);
            memory.free(pages[0]);
            pages[0] = first;
            capacity = first.length;
        }
        for (; capacity < words; capacity += MemoryPool.PAGE_WORDS) {
            int next = capacity >>> PAGE_SHIFT;
            if (next == pages.length) {
                pages = Arrays.copyOf(pages, 2 * next);
            }
            pages[next] = memory.words(MemoryPool.PAGE_WORDS);
        }
    }

    /** Copies words in from index {@code at} on, growing as needed. */
    public void write(int at, long[] from, int count) {
        ensureCapacity((long) at + count);
        for (int done = 0, step; done < count; done += step) {
            int index = at + done;
            step = Math.min(count - done, MemoryPool.PAGE_WORDS - (index & PAGE_MASK));
            System.arraycopy(from, done, pages[index >>> PAGE_SHIFT], index & PAGE_MASK, step);
        }
    }

    public void read(int at, int count, long[] into) {
        for (int done = 0, step; done < count; done += step) {
            int index = at + done;
            step = Math.min(count - done, MemoryPool.PAGE_WORDS - (index & PAGE_MASK));
            System.arraycopy(pages[index >>> PAGE_SHIFT], index & PAGE_MASK, into, done, step);
        }
    }

    public void gather(int[] indexes, int count, long[] into) {
        long[][] source = pages;
        for (int i = 0; i < count; i++) {
            int index = indexes[i];
            into[i] = source[index >>> PAGE_SHIFT][index & PAGE_MASK];
        }
    }

    /** Frees the pages, leaving an empty array. */
    public void clear() {
        for (int i = 0; i < Math.ceilDiv(capacity, MemoryPool.PAGE_WORDS); i++) {
            memory.free(pages[i]);
        }
        pages = new long[][] {{}};
        capacity = 0;
    }
}
