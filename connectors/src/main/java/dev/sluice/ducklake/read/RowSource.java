package dev.sluice.ducklake.read;

import dev.sluice.ducklake.model.RowFilter;
import java.util.List;

/** Says which rows a scan of a lake reads. It is asked as the scan starts, when the most is known of its filter. */
public interface RowSource {
    /** Puts the rows that are in the catalog into {@code inlined}. */
    Listed list(RowFilter filter, InlinedSpool inlined);

    /** Whether the row with this id was both deleted and added by this snapshot. */
    default boolean isUpdate(long snapshot, long rowId) {
        return false;
    }

    /** The files to read, and how many the filter has ruled out. */
    record Listed(List<FilePart> parts, long filesSkipped, long bytesSkipped) {
        public Listed(List<FilePart> parts) {
            this(parts, 0, 0);
        }
    }
}
