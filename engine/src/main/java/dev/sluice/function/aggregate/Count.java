package dev.sluice.function.aggregate;

import dev.sluice.codegen.Aggregate;

/** The state is the number of rows in which no argument is NULL. */
final class Count {
    private Count() {}

    static void add(long[] page, int at) {
        page[at]++;
    }

    static void merge(long[] page, int at, long count) {
        page[at] += count;
    }

    @Aggregate(
            name = "count",
            signature = {"ANY -> BIGINT", "-> BIGINT"})
    static long values(long[] page, int at) {
        return page[at];
    }

    @Aggregate(name = "count_star", signature = "-> BIGINT")
    static long rows(long[] page, int at) {
        return page[at];
    }
}
