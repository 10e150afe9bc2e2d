package dev.sluice.key;

import dev.sluice.type.Intervals;
import dev.sluice.type.Layout;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WideVector;
import dev.sluice.vector.WordVector;

/** The words by which fixed-width values are hashed and compared as keys. */
final class FixedWords {
    static final int NULL_FLAG = 0;
    static final int LOW = 1;

    /** Stored as its difference from the low word's sign, which is constant, and so free, for all small numbers. */
    static final int HIGH = 2;

    private FixedWords() {}

    static int laneCount(Type type) {
        return type.layout() == Layout.WIDE ? 3 : 2;
    }

    static void encode(Vector vector, int count, LaneWords[] lanes) {
        boolean constant = vector instanceof DictionaryVector coded && coded.isConstant();
        encodeRows(vector, constant ? 1 : count, lanes);
        for (int i = 0; constant && i < lanes.length; i++) {
            lanes[i].setConstant(lanes[i].get(0));
        }
    }

    private static void encodeRows(Vector vector, int count, LaneWords[] lanes) {
        FlatVector values = vector.values();
        int[] ids = vector.ids();
        if (values instanceof WideVector wide) {
            encodeWide(wide, ids, count, lanes[HIGH].fill(), lanes[LOW].fill());
        } else if (vector instanceof FlatVector
                && !values.mayHaveNulls()
                && !values.type().isFloatingPoint()) {
            lanes[LOW].borrow(((WordVector) values).words());
        } else {
            long[] words = Rows.gather(((WordVector) values).words(), ids, count, lanes[LOW].fill());
            for (int i = 0; values.type().isFloatingPoint() && i < count; i++) {
                words[i] = Ordering.canonicalDouble(words[i]);
            }
        }
        lanes[NULL_FLAG].setConstant(0);
        if (values.mayHaveNulls()) {
            markNulls(values.nulls(), ids, count, lanes);
        }
    }

    private static void encodeWide(WideVector values, int[] ids, int count, long[] highs, long[] lows) {
        boolean interval = values.type().id() == TypeId.INTERVAL;
        for (int i = 0; i < count; i++) {
            long high = values.highs()[ids[i]];
            long low = values.lows()[ids[i]];
            highs[i] = interval ? Intervals.wholeDays(high, low) : high - (low >> 63);
            lows[i] = interval ? Intervals.microsOfDay(low) : low;
        }
    }

    private static void markNulls(boolean[] nulls, int[] ids, int count, LaneWords[] lanes) {
        long[] flags = lanes[NULL_FLAG].fill();
        for (int i = 0; i < count; i++) {
            flags[i] = nulls[ids[i]] ? 1 : 0;
        }
        for (int lane = LOW; lane < lanes.length; lane++) {
            long[] words = lanes[lane].words(count);
            for (int i = 0; i < count; i++) {
                words[i] &= flags[i] - 1;
            }
        }
    }
}
