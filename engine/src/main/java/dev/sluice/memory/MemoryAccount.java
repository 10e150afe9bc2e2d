package dev.sluice.memory;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One owner's share of the pool, usable from any thread. Freeing an array lets others use it again; closing the account
 * returns whatever is left to the budget, so that a failed query need not free its arrays one by one.
 */
public final class MemoryAccount implements AutoCloseable {
    private static final int SMALLEST_BUFFER = 256;

    private final MemoryPool pool;
    private final String purpose;
    private final AtomicLong held = new AtomicLong();

    MemoryAccount(MemoryPool pool, String purpose) {
        this.pool = pool;
        this.purpose = purpose;
    }

    public long held() {
        return held.get();
    }

    public boolean tryReserve(long bytes) {
        boolean granted = pool.tryReserve(bytes);
        if (granted) {
            held.addAndGet(bytes);
        }
        return granted;
    }

    /** Accounts for memory that the caller allocates itself. */
    public void reserve(long bytes) {
        if (!tryReserve(bytes)) {
            throw new SluiceException(
                    ErrorKind.MEMORY,
                    "Out of memory in " + purpose + ": it holds " + (held() >> 20) + " MiB and needs "
                            + Math.ceilDiv(bytes, 1 << 20)
                            + " MiB more, but " + (pool.used() >> 20) + " of the " + (pool.limit() >> 20)
                            + " MiB for data are in use. Raise --memory, or run the job on fewer partitions at a time");
        }
    }

    public void release(long bytes) {
        // An I/O thread may free its buffer after the account was closed.
        long before = held.getAndUpdate(now -> Math.max(0, now - bytes));
        pool.release(Math.min(before, bytes));
    }

    /** An array of zeros. One of {@link MemoryPool#PAGE_WORDS} is a page, and comes from those freed earlier. */
    public long[] words(int length) {
        long[] idle = length == MemoryPool.PAGE_WORDS ? pool.takeIdlePage() : null;
        reserve((long) length * Long.BYTES);
        if (idle == null) {
            return new long[length];
        }
        Arrays.fill(idle, 0);
        return idle;
    }

    public void free(long[] words) {
        if (words.length == MemoryPool.PAGE_WORDS) {
            pool.keep(words);
        }
        release((long) words.length * Long.BYTES);
    }

    /** An array of zeros. */
    public int[] ints(int length) {
        reserve((long) length * Integer.BYTES);
        return new int[length];
    }

    public void free(int[] ints) {
        release((long) ints.length * Integer.BYTES);
    }

    /** An array of at least this length with arbitrary content. Lengths are rounded up so that they come up again. */
    public byte[] buffer(int minLength) {
        int step = Math.max(SMALLEST_BUFFER, Integer.highestOneBit(minLength) / 4);
        int length = (int) Math.min(Integer.MAX_VALUE - 8, (long) Math.ceilDiv(minLength, step) * step);
        byte[] idle = pool.takeIdleBuffer(length);
        reserve(length);
        return idle == null ? new byte[length] : idle;
    }

    /** Frees an array from {@link #buffer}, which nobody may touch afterwards. */
    public void free(byte[] buffer) {
        pool.keep(buffer);
        release(buffer.length);
    }

    @Override
    public void close() {
        pool.release(held.getAndSet(0));
    }
}
