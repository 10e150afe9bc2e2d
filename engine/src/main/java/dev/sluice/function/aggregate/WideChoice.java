package dev.sluice.function.aggregate;

import dev.sluice.codegen.Aggregate;
import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Outcome;

/** Keeps one wide value of a group. The state is its two words, then 1 if there is one. */
final class WideChoice {
    private WideChoice() {}

    static void add(long[] page, int at, long high, long low, Preference preference) {
        if (page[at + 2] == 0 || preference.replaces(high, low, page[at], page[at + 1])) {
            page[at] = high;
            page[at + 1] = low;
            page[at + 2] = 1;
        }
    }

    static void merge(long[] page, int at, long upper, long lower, boolean present, Preference preference) {
        if (present) {
            add(page, at, upper, lower, preference);
        }
    }

    @Aggregate(
            name = {"min", "max", "any_value"},
            signature = "ANY -> ANY")
    static void chosen(long[] page, int at, Outcome outcome, Int128 out) {
        if (page[at + 2] == 0) {
            outcome.setNull();
        }
        out.set(page[at], page[at + 1]);
    }
}
