package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Head;
import dev.sluice.dataset.SharedListings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What the transactions of a backfill have in common, so that each need not find it out again. Thread-safe. */
public final class Series {
    /** For a transaction that stands alone. */
    static final Series NONE = new Series(0, SharedListings.NONE);

    /** A job has a few destinations, unless each value has its own, and then nothing is gained by keeping them. */
    private static final int MAX_ROOTS = 64;

    private final int size;
    private final SharedListings listings;
    private final Set<String> sweptRoots = new HashSet<>();
    private final Map<String, Set<String>> earlierRunsByRoot = new HashMap<>();

    /** {@code size} counts the transactions of all processes that share the work. */
    public Series(int size, SharedListings listings) {
        this.size = size;
        this.listings = listings;
    }

    int size() {
        return size;
    }

    public SharedListings listings() {
        return listings;
    }

    /** Whether the head that a transaction saw at its start has probably changed by its end. */
    boolean expectsNeighbours() {
        return size > 1;
    }

    /** One sweep of a root is enough. Later ones would only ask after each neighbour's marker. */
    synchronized boolean claimSweep(DatasetRoot root) {
        if (sweptRoots.size() == MAX_ROOTS) {
            sweptRoots.clear();
        }
        return !expectsNeighbours() || sweptRoots.add(root.path());
    }

    /** The runs that had committed when the series first looked. What has committed stays so. */
    synchronized Set<String> earlierRuns(DatasetRoot root, Supplier<Head> head) {
        if (earlierRunsByRoot.size() == MAX_ROOTS || !expectsNeighbours()) {
            earlierRunsByRoot.clear();
        }
        return earlierRunsByRoot.computeIfAbsent(
                root.path(), _ -> Set.copyOf(head.get().history().runs()));
    }
}
