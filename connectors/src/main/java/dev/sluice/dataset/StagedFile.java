package dev.sluice.dataset;

import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;

/** A finished file that waits at {@code stored} to be published at {@code path}. */
public record StagedFile(String path, StoredFile stored) {
    public boolean isStillStaged(Store store) {
        return store.stat(stored.path())
                .filter(now -> now.etag().equals(stored.etag()))
                .isPresent();
    }
}
