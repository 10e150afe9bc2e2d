package dev.sluice.ducklake.model;

import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * A data file with the deletes that the catalog has for it.
 *
 * @param deleteFiles at one snapshot there is at most one
 * @param inlinedDeletes places in the file, by the snapshot that deleted them
 */
public record FileState(LakeFile file, List<DeleteFile> deleteFiles, NavigableMap<Long, RoaringBitmap> inlinedDeletes) {
    public static FileState of(LakeFile file) {
        return new FileState(file, List.of(), Collections.emptyNavigableMap());
    }

    public long deletedRows() {
        return deleteFiles.stream()
                        .mapToLong(deletes -> deletes.content().rows())
                        .sum()
                + inlinedDeletes.values().stream()
                        .mapToLong(RoaringBitmap::getLongCardinality)
                        .sum();
    }
}
