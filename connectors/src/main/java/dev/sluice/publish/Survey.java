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
import org.jspecify.annotations.Nullable;

/** A dataset's head, and listings made after it was read. A swap on this head proves that no run has changed them. */
final class Survey {
    private final long startNanos;
    private final Optional<StoredHead> stored;
    private final FolderCache folders;

    Survey(Store store, DatasetRoot root) {
        stored = root.readHead(store);
        startNanos = System.nanoTime();
        folders = new FolderCache(store);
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

    boolean isOlderThan(Duration age) {
        return System.nanoTime() - startNanos > age.toNanos();
    }

    void prefetch(Destination destination) {
        folders.prefetchIfSmall(destination.location());
    }

    List<StoredFile> files(Destination destination, FolderCache.Descent descent) {
        return folders.walk(destination.location(), descent).stream()
                .filter(head().hidden().negate())
                .toList();
    }
}
