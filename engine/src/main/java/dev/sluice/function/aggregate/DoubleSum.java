package dev.sluice.function.aggregate;

import dev.sluice.codegen.Aggregate;
import dev.sluice.function.kernel.Outcome;

/** The state is the bits of the sum, then the count. */
final class DoubleSum {
    private DoubleSum() {}

    static void add(long[] page, int at, double value) {
        merge(page, at, value, 1);
    }

    static void merge(long[] page, int at, double sum, long count) {
        page[at] = Double.doubleToRawLongBits(Double.longBitsToDouble(page[at]) + sum);
        page[at + 1] += count;
    }

    @Aggregate(name = "sum", signature = "DOUBLE -> DOUBLE")
    static double sum(long[] page, int at, Outcome outcome) {
        if (page[at + 1] == 0) {
            outcome.setNull();
        }
        return Double.longBitsToDouble(page[at]);
    }

    @Aggregate(name = "avg", signature = "DOUBLE -> DOUBLE")
    static double average(long[] page, int at, Outcome outcome) {
        return sum(page, at, outcome) / (double) page[at + 1];
    }
}
