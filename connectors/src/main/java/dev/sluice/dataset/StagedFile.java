package dev.sluice.dataset;

import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Upload;
import dev.sluice.store.Uploader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A finished file that waits at {@code stored} to be published at {@code path}.
 *
 * @param upload a copy of it at {@code path} that only needs completing, if one was prepared
 */
public record StagedFile(
        String path, StoredFile stored, @Nullable Upload upload) {
    public StagedFile(String path, StoredFile stored) {
        this(path, stored, null);
    }

    /** Puts it at its path. A store may drop an old upload, and then the file is copied after all. */
    public void publish(Store store) {
        Optional<Uploader> uploader = store.uploader(path);
        if (upload == null || uploader.isEmpty() || !uploader.get().complete(upload)) {
            store.copy(stored, path);
        }
    }

    /** Puts it at its path if the version there is the expected one, and its upload, if it has one, is not gone. */
    public boolean publishIf(Store store, @Nullable String expectedEtag) {
        Optional<Uploader> uploader = store.uploader(path);
        return (upload == null || uploader.isEmpty())
                ? store.copyIf(stored, path, expectedEtag)
                : uploader.get().completeIf(upload, expectedEtag);
    }

    public boolean isStillStaged(Store store) {
        return store.stat(stored.path())
                .filter(now -> now.etag().equals(stored.etag()))
                .isPresent();
    }
}
