package dev.sluice.memory;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One owner's share of the pool, usable from any thread. Freeing an array lets others use it again; closing the account
 * returns whatever is left to the budget, so that a failed query need not free its arrays one by one.
 */
public final class MemoryAccount implements AutoCloseable {
    public static final long NO_CAP = Long.MAX_VALUE;

    private static final int SMALLEST_BUFFER = 256;

    private final MemoryPool pool;
    private final String purpose;
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    /** What its blocks on disk took in memory. */
    private final AtomicLong evicted = new AtomicLong();

    private final AtomicLong workingSet = new AtomicLong();
    private final SpillFile spillFile;

    private final @Nullable MemoryAccount parent;
    private volatile long cap;

    MemoryAccount(MemoryPool pool, String purpose) {
        this(pool, purpose, null, NO_CAP);
    }

    private MemoryAccount(MemoryPool pool, String purpose, @Nullable MemoryAccount parent, long cap) {
        this.parent = parent;
        this.cap = cap;
        this.pool = pool;
        this.purpose = purpose;
        spillFile = new SpillFile(pool.spillSpace(), purpose);
    }

    /**
     * Opens a part of this account for something that is given up, and closed, if it does not fit: beyond the cap, or
     * when the pool is short, it throws {@link ShareExceeded}. It is not for blocks.
     */
    public MemoryAccount share(long maxBytes) {
        return new MemoryAccount(pool, purpose, this, maxBytes);
    }

    /** Makes a share whose content did fit behave like any other account. */
    public void liftCap() {
        cap = NO_CAP;
    }

    public MemoryPool pool() {
        return pool;
    }

    public long peak() {
        return peak.get();
    }

    /** The bytes of its blocks that were written to disk. */
    public long spilled() {
        return spillFile.written();
    }

    public long held() {
        return held.get();
    }

    public boolean tryReserve(long bytes) {
        boolean granted = bytes <= cap - held() && (parent != null ? parent.tryReserve(bytes) : pool.tryReserve(bytes));
        if (granted) {
            long now = held.addAndGet(bytes);
            peak.accumulateAndGet(now, Math::max);
            workingSet.accumulateAndGet(now + evicted.get(), Math::max);
        }
        return granted;
    }

    /** Accounts for memory that the caller allocates itself. */
    public void reserve(long bytes) {
        if (!tryReserve(bytes)) {
            if (cap != NO_CAP) {
                throw new ShareExceeded();
            }
            pool.demand().note(purpose, held() + evicted.get() + bytes);
            pool.demand().ranOutOf(Demand.Shortage.MEMORY);
            throw new SluiceException(
                    ErrorKind.MEMORY,
                    "Out of memory in " + purpose + ": it holds " + ByteSizes.text(held()) + " and needs "
                            + ByteSizes.text(bytes) + " more, but " + ByteSizes.text(pool.used()) + " of the "
                            + ByteSizes.text(pool.limit())
                            + " for data are in use and cannot be spilled. Raise --memory, or lower --threads");
        }
    }

    public void release(long bytes) {
        // An I/O thread may free its buffer after the account was closed.
        long before = held.getAndUpdate(now -> Math.max(0, now - bytes));
        if (parent != null) {
            parent.release(Math.min(before, bytes));
        } else {
            pool.release(Math.min(before, bytes));
        }
    }

    /** An array of zeros. */
    public long[] words(int length) {
        long[] idle = isWorthKeeping(length) ? pool.takeWords(length) : null;
        reserve((long) length * Long.BYTES);
        if (idle == null) {
            return new long[length];
        }
        Arrays.fill(idle, 0);
        return idle;
    }

    public void free(long[] words) {
        if (isWorthKeeping(words.length)) {
            pool.keep(words);
        }
        release((long) words.length * Long.BYTES);
    }

    /** An array of zeros. */
    public int[] ints(int length) {
        int[] idle = isWorthKeeping(length) ? pool.takeInts(length) : null;
        reserve((long) length * Integer.BYTES);
        if (idle == null) {
            return new int[length];
        }
        Arrays.fill(idle, 0);
        return idle;
    }

    /** Pages and the arrays of indexes have lengths at or just above a power of two, which come up again. */
    private static boolean isWorthKeeping(int length) {
        return length >= MemoryPool.PAGE_WORDS && length - Integer.highestOneBit(length) <= 1;
    }

    public void free(int[] ints) {
        if (isWorthKeeping(ints.length)) {
            pool.keep(ints);
        }
        release((long) ints.length * Integer.BYTES);
    }

    /** An array of at least this length with arbitrary content. Lengths are rounded up so that they come up again. */
    public byte[] buffer(int minLength) {
        int length = roundUp(minLength);
        byte[] idle = pool.takeBuffer(length);
        reserve(length);
        return idle == null ? new byte[length] : idle;
    }

    /** Frees an array from {@link #buffer}, which nobody may touch afterwards. */
    public void free(byte[] buffer) {
        pool.keep(buffer);
        release(buffer.length);
    }

    /** Turns the first bytes of an array from {@link #buffer} into a block, which owns the array from now on. */
    public Block seal(byte[] buffer, int length) {
        Block block = new Block(this, buffer, length);
        pool.blocks().add(block);
        return block;
    }

    void forget(Block block) {
        pool.blocks().remove(block);
    }

    /** Negative for a block on disk that is freed. */
    void countEvicted(long bytes) {
        evicted.addAndGet(bytes);
    }

    SpillFile spillFile() {
        return spillFile;
    }

    /** To one of four sizes between each power of two and the next. */
    static int roundUp(int length) {
        int step = Math.max(SMALLEST_BUFFER, Integer.highestOneBit(length) / 4);
        return (int) Math.min(Integer.MAX_VALUE - 8, (long) Math.ceilDiv(length, step) * step);
    }

    @Override
    public void close() {
        if (parent == null) {
            pool.blocks().removeAllOf(this);
            pool.demand().note(purpose, workingSet.get());
        }
        spillFile.close();
        release(held());
    }
}
