package dev.sluice.evaluate;

import dev.sluice.vector.Batch;

/** Pauses an optional filter that drops too few rows to be worth testing, for twice as long each time. */
final class Payoff {
    private static final int TRIAL_ROWS = 8 * Batch.MAX_ROWS;
    private static final double MAX_SHARE_PASSING = 0.7;
    private static final int FIRST_PAUSE_BATCHES = 64;
    private static final int LONGEST_PAUSE_BATCHES = 4096;

    private int tested;
    private int passed;
    private int pause = FIRST_PAUSE_BATCHES;
    private int batchesToSkip;

    boolean skipsBatch() {
        return batchesToSkip > 0 && batchesToSkip-- > 0;
    }

    void record(int rows, int rowsPassed) {
        tested += rows;
        passed += rowsPassed;
        if (tested >= TRIAL_ROWS) {
            boolean pays = passed <= tested * MAX_SHARE_PASSING;
            batchesToSkip = pays ? 0 : pause;
            pause = pays ? FIRST_PAUSE_BATCHES : Math.min(LONGEST_PAUSE_BATCHES, 2 * pause);
            tested = 0;
            passed = 0;
        }
    }
}
