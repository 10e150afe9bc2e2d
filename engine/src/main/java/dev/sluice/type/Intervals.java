package dev.sluice.type;

/** An INTERVAL is wide: months and days share the high word, and microseconds are the low word, signed. */
public final class Intervals {
    public static final int DAYS_PER_MONTH = 30;
    public static final long MICROS_PER_DAY = 86_400_000_000L;

    private Intervals() {}

    public static long high(int months, int days) {
        return ((long) months << 32) | Integer.toUnsignedLong(days);
    }

    public static int months(long high) {
        return (int) (high >> 32);
    }

    public static int days(long high) {
        return (int) high;
    }

    /** Intervals compare by length, with a month as 30 days: first by this, then by {@link #microsOfDay}. */
    public static long wholeDays(long high, long micros) {
        return (long) months(high) * DAYS_PER_MONTH + days(high) + Math.floorDiv(micros, MICROS_PER_DAY);
    }

    public static long microsOfDay(long micros) {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }
}
