package dev.sluice.store;

import dev.sluice.memory.MemoryPool;

/** Bounds the bytes that all files together have handed over for upload, so that a slow link slows the writers. */
final class UploadBudget {
    /** Sixteen full parts: enough connections for over a gigabyte a second. */
    private static final long MAX_BYTES = 128 << 20;

    private static final int SHARE_OF_MEMORY = 8;

    private long inFlight;

    /** Waits for room. A single upload always has room, however large. */
    synchronized void acquire(long bytes, MemoryPool memory) throws InterruptedException {
        long limit = Math.min(MAX_BYTES, memory.limit() / SHARE_OF_MEMORY);
        while (inFlight > 0 && inFlight + bytes > limit) {
            wait();
        }
        inFlight += bytes;
    }

    synchronized void release(long bytes) {
        inFlight -= bytes;
        notifyAll();
    }
}
