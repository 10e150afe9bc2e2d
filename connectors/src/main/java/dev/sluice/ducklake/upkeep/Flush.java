package dev.sluice.ducklake.upkeep;

import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.commit.Conflicts;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.DeleteFile;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.read.DeleteReader;
import dev.sluice.ducklake.read.FilePart;
import dev.sluice.ducklake.read.RowSource;
import dev.sluice.ducklake.read.RowsTable;
import dev.sluice.ducklake.write.DeleteWriter;
import dev.sluice.ducklake.write.NewRows;
import dev.sluice.ducklake.write.WriteLayout;
import dev.sluice.ducklake.write.WrittenFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Moves inlined rows and inlined deletes into files that say which snapshot did what, so that time travel is unchanged. */
public final class Flush {
    /** The ends of this many dead rows are held on the heap. */
    private static final int ROWS_IN_ROUND = 100_000;

    private static final int FILES_IN_ROUND = 1_000;

    private final Upkeep upkeep;
    private final Lake lake;

    /** Later rows are left, or busy writers could keep it going for ever. */
    private final long lastSnapshot;

    /** The oldest inlined rows of one version of the columns, up to a snapshot. */
    private record Chunk(InlinedTables.Listed table, List<LakeColumn> columns, String condition, long rows) {}

    private record Version(long rowId, long begin) {}

    private Flush(Upkeep upkeep) {
        this.upkeep = upkeep;
        lake = upkeep.lake();
        lastSnapshot = lake.latest().id();
    }

    public static Upkeep.Done run(Upkeep upkeep, long tableId) {
        Flush flush = new Flush(upkeep);
        return upkeep.repeat(tableId, flush::flushRows).plus(upkeep.repeat(tableId, flush::flushDeletes));
    }

    private Optional<Chunk> nextChunk(Sql sql, long tableId) {
        InlinedTables inlined = new InlinedTables(sql, lake.header(), tableId);
        for (InlinedTables.Listed listed : inlined.listed()) {
            long cut = sql
                    .numbers(inlined.spell("SELECT begin_snapshot FROM ")
                            + listed.quoted()
                            + inlined.spell(" ORDER BY begin_snapshot LIMIT 1 OFFSET " + ROWS_IN_ROUND))
                    .stream()
                    .findFirst()
                    .orElse(lastSnapshot);
            String condition = "begin_snapshot <= " + Math.min(cut, lastSnapshot);
            long rows = inlined.count(listed, condition);
            if (rows > 0) {
                return Optional.of(new Chunk(listed, inlined.columnsOf(listed), condition, rows));
            }
        }
        return Optional.empty();
    }

    private Upkeep.Done flushRows(TableDefinition table, Lake.Version base, WrittenFiles written) {
        Chunk chunk = lake.catalog().read(sql -> nextChunk(sql, table.id())).orElse(null);
        if (chunk == null) {
            return Upkeep.Done.NOTHING;
        }
        TableDefinition asThen = table.withColumns(chunk.columns());
        Map<Version, Long> ends = new HashMap<>();
        RowSource source = (_, spool) -> lake.catalog().read(sql -> {
            InlinedTables inlined = checkUnchanged(sql, table, base, chunk);
            spool.clear();
            inlined.forEach(chunk.table(), chunk.condition(), spool.columns(), row -> {
                spool.add(row, false);
                if (row.end() != null) {
                    ends.put(new Version(row.rowId(), row.begin()), row.end());
                }
            });
            return new RowSource.Listed(List.of());
        });
        WriteLayout layout = WriteLayout.of(table, chunk.columns().equals(table.columns()), upkeep.options());
        List<LakeFile> files =
                upkeep.copy(asThen, source, chunk.rows(), layout, NewRows.Kept.IDS_AND_SNAPSHOTS, written);
        Map<String, DeleteFile> deletes = new HashMap<>();
        for (LakeFile file : ends.isEmpty() ? List.<LakeFile>of() : files) {
            NavigableMap<Long, RoaringBitmap> history = deadRowsIn(asThen, file, ends);
            if (!history.isEmpty()) {
                deletes.put(
                        file.content().path(),
                        new DeleteWriter(written, table.folder(), upkeep.resources()).writeStamped(file, history));
            }
        }
        upkeep.commit(
                table,
                written,
                Stream.concat(
                                files.stream().map(LakeFile::content),
                                deletes.values().stream().map(DeleteFile::content))
                        .toList(),
                out -> {
                    InlinedTables inlined = checkUnchanged(out.sql, table, base, chunk);
                    out.sql.update(
                            "DELETE FROM " + chunk.table().quoted() + " WHERE " + inlined.spell(chunk.condition()));
                    if (!chunk.table().equals(inlined.listed().getLast())
                            && inlined.count(chunk.table(), "1 = 1") == 0) {
                        inlined.drop(chunk.table());
                        out.raiseSchemaVersion();
                    }
                    for (LakeFile file : files) {
                        long id = Upkeep.add(out, asThen, file);
                        Optional.ofNullable(deletes.get(file.content().path()))
                                .ifPresent(own -> out.addDeleteFile(table, id, own.content(), own.life()));
                    }
                    Upkeep.addBytes(out, table, files, List.of());
                    out.note("inline_flush", table.id());
                });
        return new Upkeep.Done(chunk.rows(), 0, files.size());
    }

    private InlinedTables checkUnchanged(Sql sql, TableDefinition table, Lake.Version base, Chunk chunk) {
        InlinedTables inlined = new InlinedTables(sql, lake.header(), table.id());
        if (!inlined.listed().contains(chunk.table())
                || inlined.count(
                                chunk.table(),
                                chunk.condition() + " AND (end_snapshot IS NULL OR end_snapshot <= " + base.id() + ")")
                        != chunk.rows()) {
            throw Conflicts.changedRows(table);
        }
        return inlined;
    }

    /** Partitioning and sorting have moved the rows, so the file is read back for their places. */
    private NavigableMap<Long, RoaringBitmap> deadRowsIn(
            TableDefinition table, LakeFile file, Map<Version, Long> ends) {
        NavigableMap<Long, RoaringBitmap> history = new TreeMap<>();
        AtomicInteger place = new AtomicInteger();
        LakeFile readable = file.as(0, file.life(), null);
        RowsTable.forEachVersion(
                table,
                (_, _) -> new RowSource.Listed(List.of(new FilePart(readable, 0, null, null, null))),
                lake,
                (rowId, begin, _) -> {
                    int position = place.getAndIncrement();
                    Long end = ends.get(new Version(rowId, begin));
                    if (end != null) {
                        history.computeIfAbsent(end, _ -> new RoaringBitmap()).add(position);
                    }
                });
        return history;
    }

    private Upkeep.Done flushDeletes(TableDefinition table, Lake.Version base, WrittenFiles written) {
        String inlined = FileList.inlinedDeletesTable(table.id());
        String condition = "data_file_id IN (SELECT DISTINCT file_id FROM " + inlined + " WHERE begin_snapshot <= "
                + lastSnapshot + ")";
        List<FileState> files = lake
                .catalog()
                .read(sql -> sql.hasTable(inlined)
                        ? new FileList(sql, table, condition, RowFilter.ALL).withDeletesUpTo(base.id())
                        : List.<FileState>of())
                .stream()
                .limit(FILES_IN_ROUND)
                .toList();
        if (files.isEmpty()) {
            return Upkeep.Done.NOTHING;
        }
        DeleteWriter writer = new DeleteWriter(written, table.folder(), upkeep.resources());
        List<DeleteFile> merged =
                writer.sideBySide(files, state -> writer.writeStamped(state.file(), DeleteReader.history(state, lake)));
        String ids = Sql.inLists(files.stream().map(state -> state.file().id()).toList())
                .getFirst();
        long rows = files.stream()
                .flatMap(state -> state.inlinedDeletes().values().stream())
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
        upkeep.commit(table, written, merged.stream().map(DeleteFile::content).toList(), out -> {
            // Deletes that were inlined since stay inlined.
            if (out.sql.number(
                                    "SELECT count(*) FROM ducklake_delete_file WHERE data_file_id IN " + ids
                                            + " AND delete_file_id >= ?",
                                    base.snapshot().nextFileId())
                            > 0
                    || out.sql.update(
                                    "DELETE FROM " + inlined + " WHERE file_id IN " + ids + " AND begin_snapshot <= ?",
                                    base.id())
                            != rows) {
                throw Conflicts.changedRows(table);
            }
            new Removal(out.sql, out.header).deleteFiles(table.folder(), "data_file_id IN " + ids);
            for (int i = 0; i < files.size(); i++) {
                out.addDeleteFile(
                        table,
                        files.get(i).file().id(),
                        merged.get(i).content(),
                        merged.get(i).life());
            }
            out.note("inline_flush", table.id());
        });
        return new Upkeep.Done(0, 0, merged.size());
    }
}
