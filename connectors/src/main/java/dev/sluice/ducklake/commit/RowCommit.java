package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.catalog.TableTotals;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.InlinedRow;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.read.DeleteReader;
import dev.sluice.ducklake.write.DeleteWriter;
import dev.sluice.ducklake.write.WrittenFiles;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.publish.Published;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** The changes to one table's rows in the form that is committed. Making it writes the delete files, ahead of the catalog's transaction. */
final class RowCommit {
    private final TableDefinition table;
    private final RowChanges changes;
    private final List<LakeFile> added = new ArrayList<>();
    private final List<LakeFile> emptied = new ArrayList<>();
    private final List<RowChanges.Deletion> inlinedDeletes = new ArrayList<>();
    private final Map<Long, LakeFile.Content> deleteFiles = new LinkedHashMap<>();

    RowCommit(TableDefinition table, RowChanges changes, LakeOptions options, WrittenFiles written, Lake lake) {
        this.table = table;
        this.changes = changes;
        List<RowChanges.Deletion> inFiles = new ArrayList<>();
        for (RowChanges.Deletion deletion : changes.deletions().values()) {
            LakeFile file = deletion.seen().file();
            if (deletion.leavesNoRow()) {
                emptied.addAll(file.isCommitted() ? List.of(file) : List.of());
            } else {
                boolean isSmall = file.isCommitted()
                        && deletion.places().getCardinality() <= options.number(LakeOptions.INLINING_LIMIT, table);
                (isSmall ? inlinedDeletes : inFiles).add(deletion);
            }
        }
        for (LakeFile file : changes.files()) {
            RowChanges.Deletion deletion = changes.deletions().get(file.id());
            if (deletion == null || !deletion.leavesNoRow()) {
                added.add(file);
            }
        }
        DeleteWriter writer = new DeleteWriter(written, table.folder(), lake.resources());
        List<LakeFile.Content> contents = writer.sideBySide(inFiles, deletion -> {
            // The new file lists all that the old one did, but not the inlined deletes.
            FileState seen = deletion.seen();
            RoaringBitmap places = DeleteReader.upTo(
                    Long.MAX_VALUE,
                    DeleteReader.history(
                            new FileState(seen.file(), seen.deleteFiles(), Collections.emptyNavigableMap()), lake));
            places.or(deletion.places());
            return writer.write(seen.file(), places);
        });
        for (int i = 0; i < inFiles.size(); i++) {
            deleteFiles.put(inFiles.get(i).seen().file().id(), contents.get(i));
        }
    }

    /** Data files and delete files. */
    List<LakeFile.Content> newFiles() {
        return Stream.concat(added.stream().map(LakeFile::content), deleteFiles.values().stream())
                .toList();
    }

    Published outcome(String name, long snapshot) {

        return new Published(
                name,
                changes.rowsAdded(),
                listed(added),
                listed(emptied),
                false,
                new Published.InLake(snapshot, changes.rowsRemoved()));
    }

    private static List<Published.File> listed(List<LakeFile> files) {
        return Published.filesOf(
                files.stream().map(file -> file.content().stored()).toList());
    }

    void write(SnapshotWriter out) {
        long id = out.idOf(table.id());
        out.endFiles(emptied.stream().map(LakeFile::id).toList());
        List<Long> withNewDeletes =
                deleteFiles.keySet().stream().filter(file -> file >= 0).sorted().toList();
        Sql.inLists(withNewDeletes).forEach(ids -> out.end("delete_file", "data_file_id IN " + ids));
        withNewDeletes.forEach(file -> addDeletes(out, file, file));
        if (!emptied.isEmpty() || !deleteFiles.isEmpty()) {
            out.note("deleted_from_table", id);
        }
        writeInlinedDeletes(out, id);
        if (!added.isEmpty() || !changes.inlined().isEmpty()) {
            writeAdditions(out, id);
        }
    }

    private void addDeletes(SnapshotWriter out, long knownAs, long fileId) {
        LakeFile.Content content = deleteFiles.get(knownAs);
        if (content != null) {
            out.addDeleteFile(table, fileId, content, LakeFile.Life.from(out.id()));
        }
    }

    private void writeInlinedDeletes(SnapshotWriter out, long id) {
        String deletes = FileList.inlinedDeletesTable(id);
        if (!inlinedDeletes.isEmpty() && !out.sql.hasTable(deletes)) {
            out.sql.update("CREATE TABLE " + deletes + " (file_id BIGINT, row_id BIGINT, begin_snapshot BIGINT)");
        }
        for (RowChanges.Deletion deletion : inlinedDeletes) {
            deletion.places().stream()
                    .forEach(place -> out.sql.later(
                            "INSERT INTO " + deletes + " VALUES (?, ?, ?)",
                            List.of(deletion.seen().file().id(), (long) place, out.id())));
        }
        if (!changes.endedRows().isEmpty()) {
            InlinedTables inlined = new InlinedTables(out.sql, out.header, id);
            for (String ids : Sql.inLists(changes.endedRows())) {
                inlined.listed()
                        .forEach(listed -> out.sql.update("UPDATE " + listed.quoted()
                                + inlined.spell(" SET end_snapshot = " + out.id()
                                        + " WHERE end_snapshot IS NULL AND row_id IN " + ids)));
            }
        }
        if (!inlinedDeletes.isEmpty() || !changes.endedRows().isEmpty()) {
            out.note("inlined_delete", id);
        }
    }

    private void writeAdditions(SnapshotWriter out, long id) {
        TableTotals totals = new TableTotals(out.sql, out.header, id);
        List<Map<Long, LeafSummary>> summaries = new ArrayList<>();
        for (LakeFile file : added) {
            addDeletes(
                    out,
                    file.id(),
                    out.addFile(
                            table,
                            file,
                            LakeFile.Life.from(out.id()),
                            totals.addRows(file.content().rows())));
            totals.addBytes(file.content().bytes());
            summaries.add(file.summaries());
            out.note("inserted_into_table", id);
        }
        if (!changes.inlined().isEmpty()) {
            InlinedTables inlined = new InlinedTables(out.sql, out.header, id);
            if (!inlined.isCurrent()) {
                inlined.create(table.columns(), out.raiseSchemaVersionOf(id));
            }
            for (InlinedRow row : changes.inlined()) {
                long newId = totals.addRows(1);
                inlined.add(row.rowId() < LakeFile.PROVISIONAL_ROW_IDS ? row.rowId() : newId, out.id(), row.values());
            }
            summaries.add(InlinedRow.summarize(changes.inlined(), table.columns()));
            // DuckDB keeps a table's statistics until this counter moves.
            out.takeFileId();
            out.note("inlined_insert", id);
        }
        totals.widen(table, summaries);
        totals.save();
    }
}
