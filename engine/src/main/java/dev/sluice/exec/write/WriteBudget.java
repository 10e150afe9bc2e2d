package dev.sluice.exec.write;

import dev.sluice.memory.MemoryPool;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much a COPY may hold outside of spools. It takes a share of what the rest of the query leaves for each of three
 * things: rows of unfinished runs, rows that wait for an earlier morsel, and runs being encoded. The rest is for encoders
 * and uploads.
 */
final class WriteBudget {
    private static final int SHARES = 8;

    /** Runs get two shares, since they become short row groups when they do not fit. */
    private static final int SHARES_FOR_RUNS = 2;

    /** With less, runs would be so short that their metadata outgrew what cutting them saves. */
    private static final long MIN_SHARE_BYTES = 256 << 10;

    /** Enough for a worker to run several morsels ahead. More would only raise the resident size. */
    private static final long MAX_HELD_BYTES_PER_THREAD = 64 << 20;

    private final int threads;
    private final MemoryPool pool;

    /** The bytes of rows in unfinished runs, other than those in spools. */
    final AtomicLong pending = new AtomicLong();

    /** The bytes of rows that wait for an earlier morsel. */
    final AtomicLong held = new AtomicLong();

    /** The bytes of runs that are being encoded or wait for it, other than those in spools. */
    final AtomicLong encoding = new AtomicLong();

    private volatile long share;

    WriteBudget(int threads, MemoryPool pool) {
        this.threads = threads;
        this.pool = pool;
        refresh();
    }

    /** Looks again at what others use. */
    void refresh() {
        long left = Math.min(pool.limit(), pool.available() + pending.get() + held.get() + encoding.get());
        share = Math.max(MIN_SHARE_BYTES, left / SHARES);
    }

    long maxPendingBytes() {
        return SHARES_FOR_RUNS * share;
    }

    long maxRunBytes() {
        return Math.max(MIN_SHARE_BYTES, SHARES_FOR_RUNS * share / threads);
    }

    boolean mayHoldMore() {
        return held.get() < Math.min(share, MAX_HELD_BYTES_PER_THREAD * threads);
    }
}
