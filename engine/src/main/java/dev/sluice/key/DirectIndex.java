package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;

/** For keys in a small or well-filled range: the code is the place in an array. */
final class DirectIndex implements KeyIndex {
    /** Ids plus one, so that a fresh array is empty. One more slot, which stays empty, serves outsiders. */
    private final int[] slots;

    DirectIndex(int bits, MemoryAccount memory) {
        slots = memory.ints((1 << bits) + 1);
    }

    @Override
    public long capacity() {
        return Long.MAX_VALUE;
    }

    @Override
    public long bytes() {
        return (long) slots.length * Integer.BYTES;
    }

    @Override
    public int findOrAdd(KeyWords keys, int count, int size, int[] ids, int[] newRows) {
        return lookUp(slots, keys.codes, count, ids) ? 0 : add(keys.codes, count, size, ids, newRows);
    }

    @Override
    public void find(KeyWords keys, int count, int[] ids) {
        lookUp(slots, keys.codes, count, ids);
    }

    /** Has no branch, so that the processor overlaps its cache misses. Tells whether all were found. */
    private static boolean lookUp(int[] slots, long[] codes, int count, int[] ids) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            int id = slots[(int) codes[i] + 1] - 1;
            ids[i] = id;
            signs |= id;
        }
        return signs >= 0;
    }

    private int add(long[] codes, int count, int size, int[] ids, int[] newRows) {
        int added = 0;
        for (int i = 0; i < count; i++) {
            if (ids[i] < 0) {
                int slot = (int) codes[i] + 1;
                if (slots[slot] == 0) {
                    newRows[added++] = i;
                    slots[slot] = size + added;
                }
                ids[i] = slots[slot] - 1;
            }
        }
        return added;
    }

    /** One more than the greatest code. */
    int span() {
        int span = slots.length - 1;
        while (span > 0 && slots[span] == 0) {
            span--;
        }
        return span;
    }

    /** Fills the array with the id of each code from 0 on, or -1. */
    int[] idsByCode(int[] into) {
        for (int code = 0; code < into.length; code++) {
            into[code] = slots[code + 1] - 1;
        }
        return into;
    }

    @Override
    public void free(MemoryAccount memory) {
        memory.free(slots);
    }
}
