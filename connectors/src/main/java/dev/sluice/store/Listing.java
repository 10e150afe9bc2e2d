package dev.sluice.store;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/**
 * One page of a listing, in the order of the paths' UTF-8 bytes.
 *
 * @param folders paths that end in {@code /}; none in a recursive listing
 * @param truncated whether more may follow the last entry
 * @param modified when one of the files was last written
 */
public record Listing(
        List<StoredFile> files, List<String> folders, boolean truncated, Function<StoredFile, Instant> modified) {
    /** Of files whose age is not known, so that they count as new. */
    public Listing(List<StoredFile> files, List<String> folders, boolean truncated) {
        this(files, folders, truncated, _ -> Instant.MAX);
    }
}
