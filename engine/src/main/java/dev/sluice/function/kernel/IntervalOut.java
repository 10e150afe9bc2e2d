package dev.sluice.function.kernel;

import dev.sluice.type.Intervals;

/** Where a method leaves its INTERVAL result. */
public final class IntervalOut {
    private long high;
    private long micros;

    /** Throws an {@link ArithmeticException} if the months or days do not fit 32 bits. */
    public void set(long months, long days, long micros) {
        this.high = Intervals.high(Math.toIntExact(months), Math.toIntExact(days));
        this.micros = micros;
    }

    public long high() {
        return high;
    }

    public long low() {
        return micros;
    }
}
