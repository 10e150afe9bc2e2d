package dev.sluice.ducklake.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.Parallel;
import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.error.SluiceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/** The rows that a range of snapshots added to a table, or deleted from it. Upkeep changes no rows. */
public final class ChangeFeed implements RowSource {
    private final Lake lake;
    private final TableDefinition table;
    private final long first;
    private final long last;
    private final boolean insertions;
    private final boolean deletions;
    private final Map<Long, Roaring64Bitmap> updates = new HashMap<>();
    private boolean isPaired;

    public ChangeFeed(Lake lake, TableDefinition table, long first, long last, boolean insertions, boolean deletions) {
        this.lake = lake;
        this.table = table;
        this.first = first;
        this.last = last;
        this.insertions = insertions;
        this.deletions = deletions;
    }

    /** The snapshots that rewrote files, and the files that may have rows of the range. */
    private record Found(Set<Long> rewrites, List<FileState> files) {}

    @Override
    public synchronized Listed list(RowFilter filter, InlinedSpool inlined) {
        if (first > last) {
            return new Listed(List.of());
        }
        if (insertions && deletions && !isPaired) {
            pairUpdates();
        }
        Found found = lake.catalog().read(sql -> {
            Set<Long> rewrites = checkedRewrites(sql);
            inlined.clear();
            String range = " BETWEEN " + first + " AND " + last;
            new InlinedTables(sql, lake.header(), table.id())
                    .forEach(
                            "(begin_snapshot" + range + " OR end_snapshot" + range
                                    + ") AND begin_snapshot <> coalesce(end_snapshot, -1)",
                            inlined.columns(),
                            row -> {
                                if (insertions && row.begin() >= first) {
                                    inlined.add(row, false);
                                }
                                if (deletions && row.end() != null && row.end() <= last) {
                                    inlined.add(row, true);
                                }
                            });
            return new Found(
                    rewrites,
                    new FileList(
                                    sql,
                                    table,
                                    "begin_snapshot <= " + last + " AND (end_snapshot IS NULL OR end_snapshot >= "
                                            + first + ")",
                                    filter)
                            .withDeletesUpTo(last));
        });
        return new Listed(Parallel.map(found.files(), state -> partsOf(state, found.rewrites())).stream()
                .flatMap(List::stream)
                .toList());
    }

    private Set<Long> checkedRewrites(Sql sql) {
        List<Snapshots.Entry> entries = Snapshots.between(sql, first, last);
        boolean lacksStart = deletions
                && !entries.isEmpty()
                && Snapshots.find(sql, first - 1).isEmpty()
                && (entries.getFirst().did("deleted_from_table", table.id())
                        || entries.getFirst().did("inlined_delete", table.id()));
        if (entries.size() != last - first + 1 || lacksStart) {
            throw SluiceException.data(
                    "The changes from snapshot " + first + " to " + last + " are no longer all known, since "
                            + (lacksStart ? "the snapshot before them has" : "some of those snapshots have")
                            + " expired. Start later, or read the whole table");
        }
        return entries.stream()
                .filter(entry -> entry.did("rewrite_delete", table.id()))
                .map(entry -> entry.snapshot().id())
                .collect(Collectors.toSet());
    }

    private List<FilePart> partsOf(FileState state, Set<Long> rewrites) {
        LakeFile file = state.file();
        LakeFile.Life life = file.life();
        boolean adds = insertions
                && life.lastAddition() >= first
                && (life.partialMax() != null || !rewrites.contains(life.begin()));
        boolean ends = deletions && life.end() != null && life.end() <= last && !rewrites.contains(life.end());
        boolean mayLoseRows = deletions
                && (state.inlinedDeletes().ceilingKey(first) != null
                        || state.deleteFiles().stream()
                                .anyMatch(deletes -> deletes.life().end() == null
                                        || deletes.life().end() > first));
        if (!adds && !ends && !mayLoseRows) {
            return List.of();
        }
        NavigableMap<Long, RoaringBitmap> history = DeleteReader.history(state, lake);
        if (ends) {
            RoaringBitmap rest = RoaringBitmap.bitmapOfRange(0, file.content().rows());
            rest.andNot(DeleteReader.upTo(requireNonNull(life.end()) - 1, history));
            history.put(life.end(), rest);
        }
        // Rows that the transaction which added them also deleted were never seen.
        RoaringBitmap neverSeen = Objects.requireNonNullElseGet(history.remove(life.begin()), RoaringBitmap::new);
        List<FilePart> parts = new ArrayList<>();
        if (adds) {
            parts.add(new FilePart(
                    file,
                    0,
                    () -> neverSeen,
                    added -> added >= first && added <= last && !rewrites.contains(added),
                    null));
        }
        if (deletions) {
            history.subMap(first, true, last, true)
                    .forEach((snapshot, places) -> parts.add(new FilePart(file, 0, () -> places, null, snapshot)));
        }
        return parts;
    }

    /** Reads the ids of both sides ahead of the rows. */
    private void pairUpdates() {
        Map<Long, Roaring64Bitmap> deleted = new HashMap<>();
        RowsTable.forEachVersion(
                table,
                new ChangeFeed(lake, table, first, last, false, true),
                lake,
                (rowId, snapshot, _) -> deleted.computeIfAbsent(snapshot, _ -> new Roaring64Bitmap())
                        .addLong(rowId));
        if (!deleted.isEmpty()) {
            RowsTable.forEachVersion(
                    table, new ChangeFeed(lake, table, first, last, true, false), lake, (rowId, snapshot, _) -> {
                        Roaring64Bitmap ids = deleted.get(snapshot);
                        if (ids != null && ids.contains(rowId)) {
                            updates.computeIfAbsent(snapshot, _ -> new Roaring64Bitmap())
                                    .addLong(rowId);
                        }
                    });
        }
        isPaired = true;
    }

    @Override
    public boolean isUpdate(long snapshot, long rowId) {
        Roaring64Bitmap ids = updates.get(snapshot);
        return ids != null && ids.contains(rowId);
    }
}
