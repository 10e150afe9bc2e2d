package dev.sluice.exec.write;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.Resources;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much a COPY may buffer. It takes a share of what the rest of the query leaves for each of three things: rows of
 * unfinished runs, rows that wait for an earlier morsel, and runs being encoded. The rest is for encoders and uploads.
 */
final class WriteBudget {
    private static final int SHARES = 5;

    /** With less, runs would be so short that their metadata outgrew what flushing them saves. */
    private static final long MIN_SHARE_BYTES = 1 << 20;

    /** Enough for a worker to run several morsels ahead. More would only raise the resident size. */
    private static final long MAX_HELD_BYTES_PER_THREAD = 64 << 20;

    private final Resources resources;
    private final MemoryAccount memory;

    /** The bytes of rows in unfinished runs. */
    final AtomicLong pending = new AtomicLong();

    /** The bytes of rows that wait for an earlier morsel. */
    final AtomicLong held = new AtomicLong();

    private volatile long share;

    WriteBudget(Resources resources, MemoryAccount memory) {
        this.resources = resources;
        this.memory = memory;
        refresh();
    }

    /** Looks again at what others use. */
    void refresh() {
        MemoryPool pool = resources.memory();
        share = Math.max(MIN_SHARE_BYTES, (pool.limit() - pool.used() + memory.held()) / SHARES);
    }

    long maxPendingBytes() {
        return share;
    }

    long maxRunBytes() {
        return Math.max(MIN_SHARE_BYTES, share / resources.threads());
    }

    boolean mayHoldMore() {
        return held.get() < Math.min(share, MAX_HELD_BYTES_PER_THREAD * resources.threads());
    }
}
