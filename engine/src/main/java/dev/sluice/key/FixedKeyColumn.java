package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.ColumnBuffer;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WideVector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A key column of numbers, dates or the like. */
final class FixedKeyColumn implements KeyColumn {
    private final Type type;

    /** Equal intervals can be spelt differently ('1 month', '30 days'), so the first spelling of each is kept. */
    private final @Nullable ColumnBuffer spellings;

    private final Selector selector = new Selector();

    FixedKeyColumn(Type type, MemoryAccount memory) {
        this.type = type;
        spellings = type.id() == TypeId.INTERVAL ? ColumnBuffer.of(type, memory) : null;
    }

    @Override
    public int laneCount() {
        return FixedWords.laneCount(type);
    }

    @Override
    public Encoder newEncoder(LaneWords[] lanes, boolean adding) {
        return (vector, count) -> FixedWords.encode(vector, count, lanes);
    }

    @Override
    public void added(Vector vector, int[] rows, int count) {
        if (spellings != null) {
            spellings.append(selector.select(vector, rows, count), count);
        }
    }

    @Override
    public Decoder newDecoder(LaneWords[] lanes) {
        if (spellings != null) {
            ColumnBuffer.Reader reader = spellings.newReader();
            int[] rows = new int[Batch.MAX_ROWS];
            return (firstId, count, _) -> reader.gather(Rows.range(firstId, count, rows), count);
        }
        FlatVector result = FlatVector.allocate(type);
        return (_, count, _) -> {
            boolean constant = Arrays.stream(lanes).allMatch(LaneWords::isConstant);
            decode(lanes, constant ? 1 : count, result);
            return constant ? DictionaryVector.constant(result.get(0)) : result;
        };
    }

    private static void decode(LaneWords[] lanes, int count, FlatVector result) {
        result.reset();
        LaneWords flags = lanes[FixedWords.NULL_FLAG];
        for (int i = 0; i < count && (!flags.isConstant() || flags.get(0) != 0); i++) {
            if (flags.get(i) != 0) {
                result.setNull(i);
            }
        }
        long[] lows = lanes[FixedWords.LOW].words(count);
        if (result instanceof WideVector wide) {
            System.arraycopy(lows, 0, wide.lows(), 0, count);
            for (int i = 0; i < count; i++) {
                wide.highs()[i] = lanes[FixedWords.HIGH].get(i) + (lows[i] >> 63);
            }
        } else {
            System.arraycopy(lows, 0, ((WordVector) result).words(), 0, count);
        }
    }

    @Override
    public long bytes() {
        return spellings == null ? 0 : spellings.bytes();
    }

    @Override
    public void clear() {
        if (spellings != null) {
            spellings.clear();
        }
    }
}
