package dev.sluice.publish;

import dev.sluice.dataset.Change;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;

/** Adds have names of their own, so they are copied in beside the old files, and can be taken out again. */
final class FolderPlacement implements Placement {
    private final Store store;

    FolderPlacement(Store store) {
        this.store = store;
    }

    @Override
    public boolean place(Change change) {
        Parallel.forEach(change.adds(), add -> add.publish(store));
        return true;
    }

    @Override
    public boolean isIrreversible(Change change) {
        return false;
    }

    @Override
    public boolean resume(Change change) {
        return !Parallel.map(change.adds(), this::resume).contains(false);
    }

    /** The run that staged the file may delete it on its way out, at any moment. */
    private boolean resume(StagedFile add) {
        if (store.stat(add.path()).isPresent()) {
            return true;
        }
        try {
            add.publish(store);
            return true;
        } catch (SluiceException e) {
            if (add.isStillStaged(store)) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public List<String> toWithdraw(Change change) {
        return change.adds().stream().map(StagedFile::path).toList();
    }

    @Override
    public List<StoredFile> toRemove(Change change) {
        return change.removes();
    }
}
