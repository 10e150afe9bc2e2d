package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.Member;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.InlinedRow;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds what others have committed since a transaction began that it cannot follow. It compares the catalog's rows, and not the
 * snapshots' lists of changes, so it needs no snapshot that may have expired, and lets writers of different rows all commit.
 */
public final class Conflicts {
    private static final String CONFLICT = "Transaction conflict: another writer has ";
    private static final long NOW = Long.MAX_VALUE;

    private final Sql sql;
    private final Lake lake;
    private final Lake.Version base;

    public static boolean isConflict(SluiceException error) {
        return Objects.toString(error.getMessage(), "").startsWith(CONFLICT);
    }

    private static SluiceException conflict(String what) {
        return new SluiceException(
                ErrorKind.TRY_AGAIN,
                CONFLICT + what
                        + " since this transaction began. None of its changes to the lake were committed; run it again");
    }

    public Conflicts(Sql sql, Lake lake, Lake.Version base) {
        this.sql = sql;
        this.lake = lake;
        this.base = base;
    }

    void check(Changes changes, Lake.Version latest) {
        if (latest.snapshot().schemaVersion() != base.snapshot().schemaVersion()) {
            checkDefinitions(changes, latest.definitions());
        }
        for (long id : changes.redefined()) {
            if (base.definitions().byId().get(id) instanceof TableDefinition before
                    && changes.definitions().byId().get(id) instanceof TableDefinition after
                    && forbidsMoreNulls(before, after)) {
                checkNothingAdded(before, RowFilter.ALL, "added rows to");
            }
        }
        changes.rows().forEach((id, rows) -> {
            if (id >= 0) {
                checkRemovals(changes.definitions().table(id), rows);
                checkNotRegistered(changes.definitions().table(id), rows.files());
                rows.reads()
                        .forEach(read -> checkNothingAdded(
                                changes.definitions().table(id),
                                read,
                                "added rows that this one might have changed to"));
            }
        });
    }

    private void checkNotRegistered(TableDefinition table, List<LakeFile> files) {
        Set<String> paths = files.stream()
                .filter(file -> file.mapping() != null)
                .map(file -> file.content().path())
                .collect(Collectors.toSet());
        if (!paths.isEmpty()
                && new FileList(sql, table, "begin_snapshot > " + base.id(), RowFilter.ALL)
                        .files().stream()
                                .anyMatch(file -> paths.contains(file.content().path()))) {
            throw conflict("registered the same files in \"" + table.name() + "\"");
        }
    }

    private static boolean forbidsMoreNulls(TableDefinition before, TableDefinition after) {
        return after.columns().stream().anyMatch(column -> {
            int place = LakeColumn.placeOf(column.id(), before.columns());
            return !column.nullable()
                    && (place < 0 || before.columns().get(place).nullable());
        });
    }

    private void checkDefinitions(Changes changes, Definitions latest) {
        Definitions merged = latest;
        for (long id : changes.redefined()) {
            Definition mine = changes.definitions().byId().get(id);
            Definition before = base.definitions().byId().get(id);
            Definition theirs = latest.byId().get(id);
            if (before != null && (theirs == null || (mine != null && !theirs.equals(before)))) {
                throw conflict((theirs == null ? "dropped" : "altered") + " \"" + before.name() + "\"");
            }
            merged = merged.with(id, mine);
        }
        changes.rows().keySet().stream()
                .filter(id -> id >= 0)
                .forEach(id -> checkSameTable(base.definitions().table(id), latest));
        Set<String> names = new HashSet<>();
        for (Definition definition : merged.byId().values()) {
            if (definition instanceof Member member && !merged.byId().containsKey(member.schemaId())) {
                throw conflict(
                        member.id() < 0
                                ? "dropped the schema of \"" + member.name() + "\""
                                : "created \"" + member.name() + "\" in a schema that this one drops");
            }
            if (!names.add((definition instanceof Member member ? member.schemaId() : "") + "/"
                    + definition.name().toLowerCase(Locale.ROOT))) {
                throw conflict("created \"" + definition.name() + "\"");
            }
        }
    }

    /** Its name may differ. */
    public static void checkSameTable(TableDefinition table, Definitions latest) {
        if (!(latest.byId().get(table.id()) instanceof TableDefinition now)) {
            throw conflict("dropped \"" + table.name() + "\"");
        }
        if (!now.columns().equals(table.columns()) || !now.partitioning().equals(table.partitioning())) {
            throw conflict("altered \"" + table.name() + "\"");
        }
    }

    /** The rows must still be where they were found, and nobody else may have deleted them. */
    public void checkRemovals(TableDefinition table, RowChanges rows) {
        checkFiles(table, rows.deletions().values());
        if (!rows.endedRows().isEmpty()) {
            InlinedTables inlined = new InlinedTables(sql, lake.header(), table.id());
            long live = 0;
            for (String ids : Sql.inLists(rows.endedRows())) {
                for (InlinedTables.Listed listed : inlined.listed()) {
                    live += inlined.count(
                            listed,
                            "row_id IN " + ids + " AND begin_snapshot <= " + base.id() + " AND end_snapshot IS NULL");
                }
            }
            if (live != rows.endedRows().size()) {
                throw changedRows(table);
            }
        }
    }

    public void checkFiles(TableDefinition table, Collection<RowChanges.Deletion> deletions) {
        List<RowChanges.Deletion> committed = deletions.stream()
                .filter(deletion -> deletion.seen().file().isCommitted())
                .toList();
        Map<Long, FileState> now = new HashMap<>();
        for (String ids : Sql.inLists(
                committed.stream().map(deletion -> deletion.seen().file().id()).toList())) {
            new FileList(sql, table, "end_snapshot IS NULL AND data_file_id IN " + ids, RowFilter.ALL)
                    .withDeletesAt(NOW)
                    .forEach(state -> now.put(state.file().id(), state));
        }
        for (RowChanges.Deletion deletion : committed) {
            FileState state = now.get(deletion.seen().file().id());
            // A delete file may claim an earlier snapshot than the one that wrote it, but its id tells.
            if (state == null
                    || state.deleteFiles().stream()
                            .anyMatch(file -> file.id() >= base.snapshot().nextFileId())
                    || state.inlinedDeletes().tailMap(base.id(), false).values().stream()
                            .anyMatch(places -> RoaringBitmap.intersects(places, deletion.places()))) {
                throw changedRows(table);
            }
        }
    }

    public static SluiceException changedRows(TableDefinition table) {
        return conflict("deleted, updated or compacted rows of \"" + table.name()
                + "\" that this one changes, or others in the same file,");
    }

    private void checkNothingAdded(TableDefinition table, RowFilter read, String what) {
        boolean added = !new FileList(
                        sql,
                        table,
                        "end_snapshot IS NULL AND (begin_snapshot > " + base.id() + " OR partial_max > " + base.id()
                                + ")",
                        read)
                .files()
                .isEmpty();
        List<LakeColumn> columns = read.columns().values().stream().distinct().toList();
        AtomicBoolean inlined = new AtomicBoolean();
        new InlinedTables(sql, lake.header(), table.id())
                .forEach(
                        "end_snapshot IS NULL AND begin_snapshot > " + base.id(),
                        columns,
                        row -> inlined.compareAndSet(
                                false, read.mayMatch(InlinedRow.summarize(List.of(row), columns))));
        if (added || inlined.get()) {
            throw conflict(what + " \"" + table.name() + "\"");
        }
    }
}
