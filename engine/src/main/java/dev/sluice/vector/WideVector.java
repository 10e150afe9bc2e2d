package dev.sluice.vector;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.Arrays;

/** Values of 128 bits, as an array of high words and an array of low words. */
public final class WideVector extends FlatVector {
    private long[] highs;
    private long[] lows;

    public WideVector(Type type, int capacity) {
        super(type, capacity);
        highs = new long[capacity];
        lows = new long[capacity];
    }

    public long[] highs() {
        return highs;
    }

    public long[] lows() {
        return lows;
    }

    @Override
    void copyValues(FlatVector from, int[] fromRows, int[] toRows, int count) {
        WideVector source = (WideVector) from;
        for (int i = 0; i < count; i++) {
            highs[toRows[i]] = source.highs[fromRows[i]];
            lows[toRows[i]] = source.lows[fromRows[i]];
        }
    }

    @Override
    void grow(int capacity) {
        highs = Arrays.copyOf(highs, capacity);
        lows = Arrays.copyOf(lows, capacity);
    }

    @Override
    Value getPresent(int row) {
        return Value.ofWide(type(), highs[row], lows[row]);
    }

    @Override
    void setPresent(int row, Value value) {
        highs[row] = value.high();
        lows[row] = value.word();
    }
}
