package dev.sluice.rows;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WideVector;
import dev.sluice.vector.WordVector;

/** A column of one or two words a row. */
final class FixedColumn implements ColumnBuffer {
    private final Type type;
    private final NullBits nulls;
    private final WordColumn lows;
    private final WordColumn highs;
    private int size;

    FixedColumn(Type type, MemoryAccount memory) {
        this.type = type;
        nulls = new NullBits(memory);
        lows = new WordColumn(memory);
        highs = new WordColumn(memory);
    }

    @Override
    public void append(Vector vector, int count) {
        nulls.append(size, vector, count);
        if (vector.values() instanceof WideVector wide) {
            append(lows, wide.lows(), vector, count);
            append(highs, wide.highs(), vector, count);
        } else {
            append(lows, ((WordVector) vector.values()).words(), vector, count);
        }
        size += count;
    }

    @Override
    public void compact() {
        lows.compact();
        highs.compact();
    }

    private static void append(WordColumn to, long[] words, Vector vector, int count) {
        to.append(
                vector instanceof FlatVector ? words : Rows.gather(words, vector.ids(), count, Scratch.words()), count);
    }

    @Override
    public Reader newReader() {
        FlatVector result = FlatVector.allocate(type);
        return (rows, count) -> {
            result.reset();
            nulls.gather(rows, count, result);
            if (result instanceof WideVector wide) {
                lows.gather(rows, count, wide.lows());
                highs.gather(rows, count, wide.highs());
            } else {
                lows.gather(rows, count, ((WordVector) result).words());
            }
            return result;
        };
    }

    @Override
    public long bytes() {
        return nulls.bytes() + lows.bytes() + highs.bytes();
    }

    @Override
    public void clear() {
        nulls.clear();
        lows.clear();
        highs.clear();
        size = 0;
    }
}
