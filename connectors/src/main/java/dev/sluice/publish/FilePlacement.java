package dev.sluice.publish;

import dev.sluice.dataset.Change;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one add overwrites the one remove, on condition that it is still that version. This cannot be undone, so a file
 * that has changed under an open record counts as placed: at worst it was overwritten by someone who did not read it.
 */
final class FilePlacement implements Placement {
    private final Store store;
    private final String path;

    FilePlacement(Store store, String path) {
        this.store = store;
        this.path = path;
    }

    @Override
    public boolean place(Change change) {
        return change.adds().getFirst().publishIf(store, oldEtag(change));
    }

    @Override
    public boolean isIrreversible(Change change) {
        return !Objects.equals(
                oldEtag(change), store.stat(path).map(StoredFile::etag).orElse(null));
    }

    @Override
    public boolean resume(Change change) {
        try {
            return isIrreversible(change) || place(change) || isIrreversible(change);
        } catch (SluiceException e) {
            if (change.adds().getFirst().isStillStaged(store)) {
                throw e;
            }
            return isIrreversible(change);
        }
    }

    private static @Nullable String oldEtag(Change change) {
        return change.removes().isEmpty() ? null : change.removes().getFirst().etag();
    }

    @Override
    public List<String> toWithdraw(Change change) {
        return List.of();
    }

    @Override
    public List<StoredFile> toRemove(Change change) {
        return List.of();
    }
}
