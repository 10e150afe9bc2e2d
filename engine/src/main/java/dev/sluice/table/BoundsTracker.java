package dev.sluice.table;

import dev.sluice.spi.ColumnBounds;
import dev.sluice.type.Ordering;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WideVector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and greatest of the values that it is shown. Lists, structs and long strings leave them unknown. */
public final class BoundsTracker {
    /** Bounds stay in memory, outside the budget. */
    private static final int MAX_STRING_BYTES = 256;

    private @Nullable Value min;
    private @Nullable Value max;
    private boolean hasNulls;
    private boolean hasValues;

    public void add(Vector vector, int count) {
        FlatVector values = vector.values();
        boolean[] nulls = values.nulls();
        int[] ids = vector.ids();
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < count; row++) {
            int id = ids[row];
            if (nulls[id]) {
                hasNulls = true;
            } else if (least < 0) {
                least = id;
                greatest = id;
            } else if (compare(values, id, greatest) > 0) {
                greatest = id;
            } else if (compare(values, id, least) < 0) {
                least = id;
            }
        }
        hasValues |= least >= 0;
        if (least >= 0 && !values.type().isNested()) {
            Value low = values.get(least);
            Value high = values.get(greatest);
            min = min == null || Ordering.compare(low, min) < 0 ? low : min;
            max = max == null || Ordering.compare(high, max) > 0 ? high : max;
        }
    }

    public ColumnBounds bounds() {
        return new ColumnBounds(ifShort(min), ifShort(max), hasNulls, hasValues);
    }

    private static @Nullable Value ifShort(@Nullable Value bound) {
        return bound != null && bound.bytes().length <= MAX_STRING_BYTES ? bound : null;
    }

    private static int compare(FlatVector values, int one, int other) {
        if (values instanceof WordVector plain) {
            long[] words = plain.words();
            return values.type().isFloatingPoint()
                    ? Long.compare(Ordering.doubleRank(words[one]), Ordering.doubleRank(words[other]))
                    : Long.compare(words[one], words[other]);
        }
        if (values instanceof BytesVector strings) {
            int[] starts = strings.starts();
            int[] lengths = strings.lengths();
            return Arrays.compareUnsigned(
                    strings.data(),
                    starts[one],
                    starts[one] + lengths[one],
                    strings.data(),
                    starts[other],
                    starts[other] + lengths[other]);
        }
        if (values instanceof WideVector wide) {
            long[] highs = wide.highs();
            long[] lows = wide.lows();
            return values.type().id() == TypeId.INTERVAL
                    ? Ordering.compareIntervals(highs[one], lows[one], highs[other], lows[other])
                    : Ordering.compareWide(highs[one], lows[one], highs[other], lows[other]);
        }
        return 0;
    }
}
