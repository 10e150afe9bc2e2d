package dev.sluice.memory;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The budget for everything that grows with the data, and a store of freed pages and buffers to use again. Owners draw
 * from it through a {@link MemoryAccount}.
 */
public final class MemoryPool {
    public static final int PAGE_BYTES = 64 * 1024;
    public static final int PAGE_WORDS = PAGE_BYTES / Long.BYTES;

    private final ArrayDeque<long[]> idlePages = new ArrayDeque<>();
    private final Map<Integer, ArrayDeque<byte[]>> idleBuffers = new HashMap<>();
    private long idleBytes;
    private long limit;
    private long used;
    private long peak;

    public MemoryPool(long limit) {
        this.limit = limit;
    }

    /** Opens an account. The purpose, such as "a hash join", is named when the budget runs out. */
    public MemoryAccount open(String purpose) {
        return new MemoryAccount(this, purpose);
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

    synchronized boolean tryReserve(long bytes) {
        if (bytes > limit - used) {
            return false;
        }
        used += bytes;
        peak = Math.max(peak, used);
        // Idle arrays fill the heap too. Dropping them once they outweigh the peak also keeps the resident size low.
        if (idleBytes > Math.min(limit - used, peak)) {
            idlePages.clear();
            idleBuffers.clear();
            idleBytes = 0;
        }
        return true;
    }

    synchronized void release(long bytes) {
        used -= bytes;
    }

    synchronized long @Nullable [] takeIdlePage() {
        long[] page = idlePages.pollLast();
        idleBytes -= page == null ? 0 : PAGE_BYTES;
        return page;
    }

    synchronized byte @Nullable [] takeIdleBuffer(int length) {
        ArrayDeque<byte[]> idle = idleBuffers.get(length);
        byte[] buffer = idle == null ? null : idle.pollLast();
        idleBytes -= buffer == null ? 0 : length;
        return buffer;
    }

    synchronized void keep(long[] page) {
        idlePages.addLast(page);
        idleBytes += PAGE_BYTES;
    }

    synchronized void keep(byte[] buffer) {
        idleBuffers.computeIfAbsent(buffer.length, _ -> new ArrayDeque<>()).addLast(buffer);
        idleBytes += buffer.length;
    }
}
