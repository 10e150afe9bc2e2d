package dev.sluice.publish;

import dev.sluice.dataset.Change;
import dev.sluice.dataset.DatasetRoot;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;

/** How a record's adds get to their paths, which differs between a folder and a single file. */
interface Placement {
    static Placement of(Store store, DatasetRoot root) {
        return root.isFile() ? new FilePlacement(store, root.path()) : new FolderPlacement(store);
    }

    /** Puts the adds in place. Returns false, with nothing changed, if someone else wrote what they replace. */
    boolean place(Change change);

    /** After {@link #place} threw: whether it has had its whole effect, and for good. */
    boolean isIrreversible(Change change);

    /** Goes on where another run left off. Returns false if an add can no longer be made. */
    boolean resume(Change change);

    /** What an undo deletes. */
    List<String> toWithdraw(Change change);

    /** What is deleted after the commit. */
    List<StoredFile> toRemove(Change change);
}
