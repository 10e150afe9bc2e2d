package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Head;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.util.List;

/**
 * What {@code sluice recover} did at a destination.
 *
 * @param hadOpenRecord whether a promotion was open, which is now finished or undone
 * @param filesSwept the staged files and markers of dead runs that were deleted
 */
public record Recovery(boolean hadOpenRecord, int filesSwept) {
    /** Takes up to a lease period for a record, and another to see which runs are dead. */
    public static Recovery run(Store store, String destination, PublishSettings settings) {
        if (destination.isEmpty()) {
            throw SluiceException.usage("The destination cannot be empty");
        }
        List<DatasetRoot> roots = DatasetRoot.possibleFor(destination);
        boolean hadOpenRecord = false;
        for (DatasetRoot root : roots) {
            hadOpenRecord |= !new Survey(store, root).isIdle();
            Head head = new Promoter(store, root, settings).awaitIdle().head();
            store.delete(List.copyOf(head.history().withdrawn().keySet()));
        }
        boolean isFile = roots.getLast().isFile()
                && store.stat(roots.getLast().headPath()).isPresent();
        boolean sameFolder =
                roots.getFirst().controlFolder().equals(roots.getLast().controlFolder());
        int swept = 0;
        for (DatasetRoot root : sameFolder ? List.of(isFile ? roots.getLast() : roots.getFirst()) : roots) {
            swept += new Sweeper(store, root, settings).sweepAfterWatching();
        }
        return new Recovery(hadOpenRecord, swept);
    }
}
