package dev.sluice.bench;

import org.jspecify.annotations.Nullable;

/** How a run of a job ended. */
sealed interface Outcome {
    /** There is no traffic on local files. */
    record Finished(double seconds, long peakBytes, SlowLink.@Nullable Traffic traffic) implements Outcome {}

    record Unfinished(Cause cause, String reason) implements Outcome {}

    enum Cause {
        REFUSED,
        TIMED_OUT,
        FAILED,
        WRONG_OUTPUT
    }

    /** For ranking: a run that did not finish comes last. */
    default double rank() {
        return this instanceof Finished finished ? finished.seconds() : Double.POSITIVE_INFINITY;
    }
}
