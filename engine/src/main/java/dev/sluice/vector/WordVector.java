package dev.sluice.vector;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.Arrays;

/** Values of one {@code long} each. */
public final class WordVector extends FlatVector {
    private long[] words;

    public WordVector(Type type, int capacity) {
        super(type, capacity);
        words = new long[capacity];
    }

    public long[] words() {
        return words;
    }

    @Override
    void gatherValues(FlatVector from, int[] rows, int count) {
        Rows.gather(((WordVector) from).words, rows, count, words);
    }

    @Override
    void copyValues(FlatVector from, int[] fromRows, int[] toRows, int count) {
        long[] source = ((WordVector) from).words;
        long[] target = words;
        for (int i = 0; i < count; i++) {
            target[toRows[i]] = source[fromRows[i]];
        }
    }

    @Override
    void grow(int capacity) {
        words = Arrays.copyOf(words, capacity);
    }

    @Override
    Value getPresent(int row) {
        return Value.ofWord(type(), words[row]);
    }

    @Override
    void setPresent(int row, Value value) {
        words[row] = value.word();
    }
}
