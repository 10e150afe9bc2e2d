package dev.sluice.dataset;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The partition folders of remote datasets, for the transactions of one process that follow each other closely. That
 * listing is the one that grows with a dataset. Files are never taken from here, and whoever takes an entry checks the head
 * as after any listing. Thread-safe.
 */
public final class SharedListings {
    /** Keeps nothing. */
    public static final SharedListings NONE = new SharedListings(Duration.ZERO);

    private final Duration life;
    private final Map<String, Slot> slotsByFolder = new HashMap<>();

    /** The folders in a folder that has no files, as they were under this head. */
    record Entry(Head head, List<String> partitions) {}

    /** Is made before the listing, so that one which was under way during a change is forgotten too. */
    static final class Slot {
        private final long startNanos = System.nanoTime();
        private volatile @Nullable Entry entry;

        void fill(Entry listed) {
            entry = listed;
        }
    }

    /** Other tools leave no trace in the head, so a partition that they make stays unseen for at most {@code life}. */
    public SharedListings(Duration life) {
        this.life = life;
    }

    synchronized Optional<Entry> find(String folder) {
        slotsByFolder.values().removeIf(slot -> System.nanoTime() - slot.startNanos > life.toNanos());
        return Optional.ofNullable(slotsByFolder.get(folder)).map(slot -> slot.entry);
    }

    synchronized Slot reserve(String folder) {
        Slot slot = new Slot();
        if (life.isPositive()) {
            slotsByFolder.put(folder, slot);
        }
        return slot;
    }

    /** For a path that this process has written or removed. */
    public synchronized void forget(String path) {
        slotsByFolder.keySet().removeIf(path::startsWith);
    }

    public synchronized void clear() {
        slotsByFolder.clear();
    }
}
