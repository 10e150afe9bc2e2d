package dev.sluice.memory;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The budget for everything that grows with the data, and a store of freed pages and buffers to use again. Owners draw
 * from it through a {@link MemoryAccount}. When it is used up, {@link Block}s move to disk to make room.
 */
public final class MemoryPool {
    public static final int PAGE_BYTES = 64 * 1024;
    public static final int PAGE_WORDS = PAGE_BYTES / Long.BYTES;

    /** Idle arrays may exceed the budget by this fraction, so that they are still used again while it is full. */
    private static final int IDLE_ALLOWANCE_SHARE = 16;

    private final IdleArrays<long[]> idleWords = new IdleArrays<>(Long.BYTES);
    private final IdleArrays<int[]> idleInts = new IdleArrays<>(Integer.BYTES);
    private final IdleArrays<byte[]> idleBuffers = new IdleArrays<>(1);
    private final EvictionQueue blocks = new EvictionQueue();
    private final SpillSpace spillSpace = new SpillSpace();
    private final Demand demand = new Demand();
    private volatile @Nullable Consumer<MemoryAccount> watcher;

    private long limit;
    private long used;
    private long peak;

    public MemoryPool(long limit) {
        this.limit = limit;
    }

    /** Opens an account. The purpose, such as "a hash join", is named when the budget runs out. */
    public MemoryAccount open(String purpose) {
        MemoryAccount account = new MemoryAccount(this, purpose);
        Consumer<MemoryAccount> told = watcher;
        if (told != null) {
            told.accept(account);
        }
        return account;
    }

    /** Names who is shown each account that is opened from now on, or nobody. */
    public void watchAccounts(@Nullable Consumer<MemoryAccount> next) {
        watcher = next;
    }

    public synchronized long limit() {
        return limit;
    }

    public synchronized void setLimit(long bytes) {
        limit = bytes;
    }

    public synchronized long used() {
        return used;
    }

    public synchronized long peak() {
        return peak;
    }

    /** The memory that is free or can be freed by spilling blocks. */
    public long available() {
        return limit() - used() + blocks.bytes();
    }

    public SpillSpace spillSpace() {
        return spillSpace;
    }

    public Demand demand() {
        return demand;
    }

    EvictionQueue blocks() {
        return blocks;
    }

    boolean tryReserve(long bytes) {
        while (!reserveFree(bytes)) {
            if (!blocks.evictOne()) {
                // An eviction may have ended since the first try.
                return reserveFree(bytes);
            }
        }
        return true;
    }

    private synchronized boolean reserveFree(long bytes) {
        if (bytes > limit - used) {
            return false;
        }
        used += bytes;
        peak = Math.max(peak, used);
        // Idle arrays fill the heap too. Dropping them once they outweigh the peak also keeps the resident size low.
        while (idleBytes() > Math.max(0, Math.min(limit - used + limit / IDLE_ALLOWANCE_SHARE, peak))) {
            IdleArrays<?> most = idleWords.bytes() > idleInts.bytes() ? idleWords : idleInts;
            (idleBuffers.bytes() > most.bytes() ? idleBuffers : most).dropLargest();
        }
        return true;
    }

    synchronized void release(long bytes) {
        used -= bytes;
    }

    private long idleBytes() {
        return idleWords.bytes() + idleInts.bytes() + idleBuffers.bytes();
    }

    synchronized long @Nullable [] takeWords(int length) {
        return idleWords.take(length);
    }

    synchronized int @Nullable [] takeInts(int length) {
        return idleInts.take(length);
    }

    /**
     * Once a job spills, its tables are freed and refilled over and over. New blocks then take the place of old ones, not
     * that of a table's idle arrays, since a full heap makes garbage costly.
     */
    byte @Nullable [] takeBuffer(int length) {
        byte[] buffer = takeIdleBuffer(length);
        return buffer == null && length >= PAGE_BYTES && isSpillingAndFull() && blocks.evictOne()
                ? takeIdleBuffer(length)
                : buffer;
    }

    private synchronized boolean isSpillingAndFull() {
        return used + idleBytes() > limit && spillSpace.used() > 0;
    }

    private synchronized byte @Nullable [] takeIdleBuffer(int length) {
        return idleBuffers.take(length);
    }

    synchronized void keep(long[] words) {
        idleWords.keep(words, words.length);
    }

    synchronized void keep(int[] ints) {
        idleInts.keep(ints, ints.length);
    }

    synchronized void keep(byte[] buffer) {
        idleBuffers.keep(buffer, buffer.length);
    }
}
