package dev.sluice.parquet.read;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wanted row groups of some files, in order. */
final class RowGroupQueue {
    private final Iterator<PlannedFile> files;
    private Iterator<RowGroupPlan> rowGroups = Collections.emptyIterator();
    private @Nullable PlannedFile current;

    RowGroupQueue(List<PlannedFile> files) {
        this.files = files.iterator();
    }

    /** Null at the end. It waits for footers as needed. */
    @Nullable
    RowGroupPlan next() {
        while (!rowGroups.hasNext()) {
            if (current != null) {
                current.forget();
            }
            if (!files.hasNext()) {
                return null;
            }
            current = files.next();
            rowGroups = current.takeRowGroups().iterator();
        }
        return rowGroups.next();
    }
}
