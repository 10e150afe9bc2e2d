package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;

/** For a finished table whose ids are its codes: all that is left to know is which codes are there. */
final class BitmapIndex implements KeyIndex {
    /** Ends in a word of zeros, which serves every code beyond the others, outsiders too. */
    private final long[] bits;

    /** {@code idsByCode} is negative where there is no key. */
    BitmapIndex(int[] idsByCode, MemoryAccount memory) {
        bits = memory.words(Math.ceilDiv(idsByCode.length, Long.SIZE) + 1);
        for (int code = 0; code < idsByCode.length; code++) {
            bits[code / Long.SIZE] |= (idsByCode[code] < 0 ? 0L : 1L) << code;
        }
    }

    @Override
    public long capacity() {
        return 0;
    }

    @Override
    public long bytes() {
        return (long) bits.length * Long.BYTES;
    }

    @Override
    public int findOrAdd(KeyWords keys, int count, int size, int[] ids, int[] newRows) {
        throw new IllegalStateException("A renumbered table takes no more keys");
    }

    @Override
    public void find(KeyWords keys, int count, int[] ids) {
        long[] codes = keys.codes;
        int last = bits.length - 1;
        for (int i = 0; i < count; i++) {
            int code = (int) codes[i];
            int present = (int) (bits[Math.min(code >>> 6, last)] >>> code) & 1;
            ids[i] = code | (present - 1);
        }
    }

    @Override
    public void free(MemoryAccount memory) {
        memory.free(bits);
    }
}
