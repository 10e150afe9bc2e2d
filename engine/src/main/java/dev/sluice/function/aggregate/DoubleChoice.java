package dev.sluice.function.aggregate;

import dev.sluice.codegen.Aggregate;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.type.Ordering;

/** A {@link WordChoice} in the order of doubles. */
final class DoubleChoice {
    private DoubleChoice() {}

    static void add(long[] page, int at, double value, Preference preference) {
        long bits = Double.doubleToRawLongBits(value);
        if (page[at + 1] == 0 || preference.replaces(Ordering.doubleRank(bits), Ordering.doubleRank(page[at]))) {
            page[at] = bits;
            page[at + 1] = 1;
        }
    }

    static void merge(long[] page, int at, double value, boolean present, Preference preference) {
        if (present) {
            add(page, at, value, preference);
        }
    }

    @Aggregate(
            name = {"min", "max"},
            signature = "ANY -> ANY")
    static double chosen(long[] page, int at, Outcome outcome) {
        return Double.longBitsToDouble(WordChoice.chosen(page, at, outcome));
    }
}
