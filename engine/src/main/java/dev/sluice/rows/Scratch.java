package dev.sluice.rows;

import dev.sluice.vector.Batch;

/** Words for use within one call, so that thousands of small buffers need not each keep a batch's worth. */
final class Scratch {
    private static final ThreadLocal<long[]> WORDS = ThreadLocal.withInitial(() -> new long[Batch.MAX_ROWS]);

    private Scratch() {}

    static long[] words() {
        return WORDS.get();
    }
}
