package dev.sluice.spark.translate;

import dev.sluice.error.SluiceException;

/** The errors for what Spark cannot do with our meaning. */
public final class Refusal {
    private Refusal() {}

    public static SluiceException of(String what) {
        return of(what, "Write the query without it, or compute that part in a CREATE TABLE, which Sluice runs itself");
    }

    public static SluiceException of(String what, String wayOut) {
        return SluiceException.usage(what + " is not supported with --engine spark. " + wayOut);
    }

    /** Our engine keeps the order of its input, and Spark has none. */
    static SluiceException ofUnordered(String what) {
        return of(what + " without ORDER BY", "Spark does not keep the order of its input, so give one");
    }
}
