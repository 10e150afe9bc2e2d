package dev.sluice.bench;

/**
 * A row of the report.
 *
 * @param threads the number that the engine was told to use, or 0 for its default
 */
record Result(Job job, Engine engine, int threads, Outcome outcome) {
    String title() {
        return engine.title + (threads == 0 ? "" : ", " + threads + " threads");
    }

    /** Wrong rows from anyone make the comparison void. A peer's other failures, and a refusal, are just results. */
    boolean isFault() {
        return outcome instanceof Outcome.Unfinished unfinished
                && (unfinished.cause() == Outcome.Cause.WRONG_OUTPUT
                        || (engine.isSluice() && unfinished.cause() != Outcome.Cause.REFUSED));
    }
}
