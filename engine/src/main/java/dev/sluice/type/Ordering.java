package dev.sluice.type;

import java.util.Arrays;

/** SQL's order of stored values. Comparisons, sorts, keys and pruning all take it from here. */
public final class Ordering {
    private Ordering() {}

    /** The bits of a double, the same for all doubles that SQL calls equal: both zeros, and every NaN. */
    public static long canonicalDouble(long bits) {
        return Double.doubleToLongBits(Double.longBitsToDouble(bits) + 0.0);
    }

    /** Maps the bits of a double to a long in the same order, with NaN above infinity. */
    public static long doubleRank(long bits) {
        long canonical = canonicalDouble(bits);
        return canonical ^ ((canonical >> 63) >>> 1);
    }

    public static int compareWide(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return leftHigh != rightHigh ? Long.compare(leftHigh, rightHigh) : Long.compareUnsigned(leftLow, rightLow);
    }

    public static int compareIntervals(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        return compareWide(
                Intervals.wholeDays(leftHigh, leftLow), Intervals.microsOfDay(leftLow),
                Intervals.wholeDays(rightHigh, rightLow), Intervals.microsOfDay(rightLow));
    }

    /** Compares two values of one type. NULL is last. */
    public static int compare(Value left, Value right) {
        if (left.isNull() || right.isNull()) {
            return Boolean.compare(left.isNull(), right.isNull());
        }
        Type type = left.type();
        return switch (type.layout()) {
            case WORD ->
                type.isFloatingPoint()
                        ? Long.compare(doubleRank(left.word()), doubleRank(right.word()))
                        : Long.compare(left.word(), right.word());
            case WIDE ->
                type.id() == TypeId.INTERVAL
                        ? compareIntervals(left.high(), left.word(), right.high(), right.word())
                        : compareWide(left.high(), left.word(), right.high(), right.word());
            case BYTES -> Arrays.compareUnsigned(left.bytes(), right.bytes());
            case LIST, STRUCT ->
                Arrays.compare(
                        left.children().toArray(Value[]::new),
                        right.children().toArray(Value[]::new),
                        Ordering::compare);
        };
    }
}
