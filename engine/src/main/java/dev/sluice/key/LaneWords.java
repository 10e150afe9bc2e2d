package dev.sluice.key;

import dev.sluice.vector.Batch;
import java.util.Arrays;

/** A batch's words for one {@link Lane}: one constant, an array of its own, or a vector's array. */
final class LaneWords {
    private long[] own = {};
    private long[] words = own;
    private boolean isConstant;
    private long constant;

    boolean isConstant() {
        return isConstant;
    }

    long get(int row) {
        return isConstant ? constant : words[row];
    }

    /** The words as an array, which is not to be changed. */
    long[] words(int count) {
        if (isConstant) {
            Arrays.fill(fill(), 0, count, constant);
        }
        return words;
    }

    void setConstant(long word) {
        isConstant = true;
        constant = word;
    }

    void borrow(long[] array) {
        isConstant = false;
        words = array;
    }

    /** The array to write the words into. */
    long[] fill() {
        if (own.length == 0) {
            own = new long[Batch.MAX_ROWS];
        }
        borrow(own);
        return own;
    }
}
