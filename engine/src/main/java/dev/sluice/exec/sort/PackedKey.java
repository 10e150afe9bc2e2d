package dev.sluice.exec.sort;

/** As many unsigned fields as fit one word, the first in the highest bits. */
final class PackedKey implements KeyPart {
    private final long[] words;
    private final WordArrays arrays;
    private int bits;

    /** Takes over the array that holds the first field. */
    PackedKey(long[] field, int fieldBits, WordArrays arrays) {
        this.words = field;
        this.bits = fieldBits;
        this.arrays = arrays;
    }

    /** Adds a field, if it fits. */
    boolean tryAppend(long[] field, int fieldBits, int rows) {
        if (bits + fieldBits > Long.SIZE) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            words[row] = words[row] << fieldBits | field[row];
        }
        bits += fieldBits;
        return true;
    }

    @Override
    public void load(int[] rows, int from, int to, int depth, long[] into) {
        for (int i = from; i < to; i++) {
            into[i] = words[rows[i]] ^ Long.MIN_VALUE;
        }
    }

    @Override
    public boolean continuesAfter(long word) {
        return false;
    }

    @Override
    public void free() {
        arrays.giveBack(words);
    }
}
