package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.DatasetRoot.StoredHead;
import dev.sluice.dataset.FolderCache;
import dev.sluice.dataset.Head;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A dataset's head, and listings made after it was read. A swap on this head proves that no run has changed them. */
final class Survey {
    private final Store store;
    private final DatasetRoot root;
    private final long startNanos;
    private final Optional<StoredHead> stored;
    private final FolderCache folders;

    Survey(Store store, DatasetRoot root) {
        this.store = store;
        this.root = root;
        stored = root.readHead(store);
        startNanos = System.nanoTime();
        folders = new FolderCache(store);
    }

    private Survey(Survey headFrom, Survey listingsFrom) {
        store = headFrom.store;
        root = headFrom.root;
        stored = headFrom.stored;
        startNanos = listingsFrom.startNanos;
        folders = listingsFrom.folders;
    }

    /** With the listings of an earlier survey, unless a folder that matters has changed since. */
    Survey reusing(Survey earlier, Predicate<String> matters) {
        return head().foldersChangedSince(earlier.head()).stream().anyMatch(matters) ? this : new Survey(this, earlier);
    }

    Head head() {
        return stored.map(StoredHead::head).orElse(Head.ABSENT);
    }

    /** Null while there is no head. */
    @Nullable
    String etag() {
        return stored.map(StoredHead::etag).orElse(null);
    }

    boolean isIdle() {
        return head().phase() == Head.Phase.IDLE;
    }

    /** Whether another run has begun a promotion since, whose files the listings may show in part. */
    boolean isOutdated() {
        return new Survey(store, root).head().sequence() != head().sequence();
    }

    boolean hasCommitted(String run) {
        return head().history().runs().contains(run);
    }

    boolean isOlderThan(Duration age) {
        return System.nanoTime() - startNanos > age.toNanos();
    }

    void prefetch(Destination destination) {
        folders.prefetchIfSmall(destination.location());
    }

    List<StoredFile> files(Destination destination, FolderCache.Descent descent) {
        if (!destination.isFolder()) {
            return store.stat(destination.location()).stream().toList();
        }
        return folders.walk(destination.location(), descent).stream()
                .filter(head().hidden().negate())
                .toList();
    }
}
