package dev.sluice.store;

import java.util.List;

/**
 * One page of a listing, in the order of the paths' UTF-8 bytes.
 *
 * @param folders paths that end in {@code /}; none in a recursive listing
 * @param truncated whether more may follow the last entry
 */
public record Listing(List<StoredFile> files, List<String> folders, boolean truncated) {}
