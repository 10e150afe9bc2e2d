package dev.sluice.memory;

import dev.sluice.error.SluiceException;
import java.util.LinkedHashSet;

/** The blocks that are in memory, oldest first. Whoever needs room writes some out, so several threads can at once. */
final class EvictionQueue {
    private final LinkedHashSet<Block> resident = new LinkedHashSet<>();
    private long bytes;
    private int evicting;

    /** The memory that blocks take, counting those that are being written out. */
    synchronized long bytes() {
        return bytes;
    }

    synchronized void add(Block block) {
        resident.add(block);
        bytes += block.capacity();
    }

    synchronized void remove(Block block) {
        bytes -= resident.remove(block) ? block.capacity() : 0;
    }

    synchronized void removeAllOf(MemoryAccount owner) {
        resident.stream().filter(block -> block.owner() == owner).toList().forEach(this::remove);
    }

    /** Frees some memory, or waits for a thread that is doing so. False if there is nothing to be had. */
    boolean evictOne() {
        Block oldest;
        synchronized (this) {
            if (resident.isEmpty()) {
                return awaitEviction();
            }
            oldest = resident.removeFirst();
            evicting++;
        }
        boolean evicted = false;
        try {
            oldest.evict();
            evicted = true;
            return true;
        } finally {
            ended(oldest, evicted);
        }
    }

    private synchronized void ended(Block block, boolean evicted) {
        bytes -= block.capacity();
        if (!evicted) {
            // It may be a table's, which outlives the statement that fails now.
            add(block);
        }
        evicting--;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // The caller tries to reserve again, and comes back if it must.
    private boolean awaitEviction() {
        if (evicting == 0) {
            return false;
        }
        try {
            wait();
            return true;
        } catch (InterruptedException e) {
            throw SluiceException.stopped(e);
        }
    }
}
