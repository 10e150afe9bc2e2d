package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.InlinedRow;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.RowFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a transaction has done to the rows of one table. It never changes, so that a savepoint is only a reference to it.
 *
 * @param files the new ones. They and the new inlined rows have provisional row ids, unless they keep committed ones
 * @param deletions by the id of a file, which may be a new one
 * @param endedRows the ids of committed inlined rows that are deleted
 * @param reads the filters of the scans that its deletes, updates and merges went by
 */
public record RowChanges(
        List<LakeFile> files,
        List<InlinedRow> inlined,
        Map<Long, Deletion> deletions,
        Set<Long> endedRows,
        List<RowFilter> reads,
        long rowsAdded,
        long rowsRemoved) {
    public static final RowChanges NONE = new RowChanges(List.of(), List.of(), Map.of(), Set.of(), List.of(), 0, 0);

    /** Places in a file, and the deletes that it had when they were chosen. */
    public record Deletion(FileState seen, RoaringBitmap places) {
        public boolean leavesNoRow() {
            return seen.deletedRows() + places.getLongCardinality()
                    == seen.file().content().rows();
        }
    }

    public boolean removesCommittedRows() {
        return !endedRows.isEmpty() || deletions.keySet().stream().anyMatch(id -> id >= 0);
    }

    public RowChanges removing(List<Deletion> fromFiles, Set<Long> rowIds, List<RowFilter> newReads) {
        Map<Long, Deletion> allDeletions = new LinkedHashMap<>(deletions);
        long count = rowIds.size();
        for (Deletion deletion : fromFiles) {
            count += deletion.places().getLongCardinality();
            allDeletions.merge(
                    deletion.seen().file().id(),
                    deletion,
                    (old, more) -> new Deletion(old.seen(), RoaringBitmap.or(old.places(), more.places())));
        }
        // An id that is among the new rows is no longer that of a committed one, since updating that has ended it.
        Set<Long> committed = new HashSet<>(rowIds);
        List<InlinedRow> left = rowIds.isEmpty()
                ? inlined
                : inlined.stream().filter(row -> !committed.remove(row.rowId())).toList();
        committed.addAll(endedRows);
        return new RowChanges(
                files,
                left,
                allDeletions,
                committed,
                Stream.concat(reads.stream(), newReads.stream()).toList(),
                rowsAdded,
                rowsRemoved + count);
    }

    public RowChanges adding(List<LakeFile> newFiles, List<InlinedRow> newRows) {
        List<LakeFile> allFiles = new ArrayList<>(files);
        List<InlinedRow> allRows = new ArrayList<>(inlined);
        long count = rowsAdded;
        for (LakeFile file : newFiles) {
            allFiles.add(file.as(-1L - allFiles.size(), file.life(), LakeFile.PROVISIONAL_ROW_IDS + count));
            count += file.content().rows();
        }
        for (InlinedRow row : newRows) {
            allRows.add(
                    row.rowId() >= 0
                            ? row
                            : new InlinedRow(LakeFile.PROVISIONAL_ROW_IDS + count, row.begin(), null, row.values()));
            count++;
        }
        return new RowChanges(allFiles, allRows, deletions, endedRows, reads, count, rowsRemoved);
    }

    RowChanges altered(TableDefinition before, TableDefinition after) {
        List<InlinedRow> rows = inlined.stream()
                .map(row -> row.withValues(LakeColumn.convert(row.values(), before.columns(), after.columns())))
                .toList();
        return new RowChanges(files, rows, deletions, endedRows, reads, rowsAdded, rowsRemoved);
    }
}
