package dev.sluice.function.aggregate;

import dev.sluice.codegen.Aggregate;
import dev.sluice.function.BoundCall;
import dev.sluice.function.PowersOfTen;
import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Outcome;

/** The state is that of a {@link WordSum}, then the count. */
final class WordAverage {
    private WordAverage() {}

    /** What one stands for in the argument's stored form. */
    static final class Unit {
        private final double one;

        Unit(BoundCall call) {
            one = PowersOfTen.asDouble(call.parameter(0).scale());
        }

        double average(double sum, long count, Outcome outcome) {
            if (count == 0) {
                outcome.setNull();
            }
            return sum / ((double) count * one);
        }
    }

    static void add(long[] page, int at, long value) {
        WordSum.addWrapping(page, at, value);
        page[at + 2]++;
    }

    static void merge(long[] page, int at, long sum, long wraps, long count) {
        WordSum.merge(page, at, sum, wraps);
        page[at + 2] += count;
    }

    @Aggregate(name = "avg", alias = "mean", signature = "T -> DOUBLE", each = "SMALLINT INTEGER BIGINT DECIMAL")
    static double average(long[] page, int at, Unit unit, Outcome outcome) {
        return unit.average(Int128.toDouble(WordSum.high(page, at), page[at]), page[at + 2], outcome);
    }
}
