package dev.sluice.ducklake.read;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeFile;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Some rows of a data file.
 *
 * @param number what locators call the file
 * @param marked gives the places of the rows to leave out or, if there is a {@code deletedAt}, of the only ones to take
 * @param addedAt takes the snapshots whose rows are wanted; null for all
 * @param deletedAt in a list of deleted rows, the snapshot that deleted these
 */
public record FilePart(
        LakeFile file,
        long number,
        @Nullable Supplier<RoaringBitmap> marked,
        @Nullable LongPredicate addedAt,
        @Nullable Long deletedAt) {
    /** The rows that a snapshot sees, apart from those at the places in {@code alsoDeleted}. */
    public static FilePart visible(
            FileState state, long number, long snapshot, @Nullable RoaringBitmap alsoDeleted, Lake lake) {
        Supplier<RoaringBitmap> deleted = () -> {
            RoaringBitmap all = DeleteReader.upTo(snapshot, DeleteReader.history(state, lake));
            return alsoDeleted == null ? all : RoaringBitmap.or(all, alsoDeleted);
        };
        boolean hasDeletes = alsoDeleted != null
                || !state.deleteFiles().isEmpty()
                || !state.inlinedDeletes().isEmpty();
        boolean hasLaterRows = state.file().isCommitted() && state.file().life().lastAddition() > snapshot;
        return new FilePart(
                state.file(),
                number,
                hasDeletes ? deleted : null,
                hasLaterRows ? added -> added <= snapshot : null,
                null);
    }
}
