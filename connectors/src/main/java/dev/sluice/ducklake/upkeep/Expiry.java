package dev.sluice.ducklake.upkeep;

import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.ducklake.write.RunningWriter;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Expires snapshots, and takes out of the catalog what only they could see. */
public final class Expiry {
    /** So many runs are remembered beyond their snapshots, so that a retry does not repeat them. */
    private static final int RUNS_KEPT = 10_000;

    private static final List<String> OF_A_TABLE = List.of(
            "table",
            "column",
            "column_tag",
            "table_stats",
            "table_column_stats",
            "partition_info",
            "partition_column",
            "sort_info",
            "sort_expression",
            "schema_versions",
            "column_mapping");

    private final Sql sql;
    private final LakeHeader header;
    private final TreeSet<Long> kept = new TreeSet<>();

    private Expiry(Sql sql, LakeHeader header) {
        this.sql = sql;
        this.header = header;
    }

    /** Spares the newest snapshot, and all from the oldest that a running writer reads. Gives those that expire. */
    public static List<Snapshots.Entry> run(Upkeep upkeep, Predicate<LakeSnapshot> isOld, boolean dryRun) {
        Lake lake = upkeep.lake();
        // A writer that shows itself only after this began no earlier than this one.
        long newest = lake.latest().id();
        long firstNeeded = RunningWriter.all(lake, upkeep.settings()).stream()
                .mapToLong(RunningWriter::snapshot)
                .reduce(newest, Math::min);
        return lake.catalog().write(sql -> {
            List<Snapshots.Entry> old = Snapshots.between(sql, 0, firstNeeded - 1).stream()
                    .filter(entry -> isOld.test(entry.snapshot()))
                    .toList();
            if (!dryRun && !old.isEmpty()) {
                new Expiry(sql, lake.header())
                        .expire(old.stream().map(entry -> entry.snapshot().id()).toList());
            }
            return old;
        });
    }

    private void expire(List<Long> snapshots) {
        Sql.inLists(snapshots).forEach(ids -> sql.update("DELETE FROM ducklake_snapshot WHERE snapshot_id IN " + ids));
        kept.addAll(sql.numbers("SELECT snapshot_id FROM ducklake_snapshot"));
        Set<Long> forgotten = new HashSet<>(sql.numbers("SELECT snapshot_id FROM ducklake_snapshot_changes"));
        forgotten.removeAll(kept);
        Snapshots.lastRuns(sql, RUNS_KEPT).forEach(forgotten::remove);
        delete("snapshot_changes", "snapshot_id", forgotten);

        Removal removal = new Removal(sql, header);
        Map<Long, String> folders = removal.tableFolders();
        Set<Long> dropped = unseen("table", "table_id", "");
        for (long table : sql.numbers(
                "SELECT table_id FROM ducklake_data_file WHERE end_snapshot IS NOT NULL UNION SELECT table_id FROM ducklake_delete_file WHERE end_snapshot IS NOT NULL")) {
            String folder = folders.getOrDefault(table, header.dataPath());
            String own = " WHERE end_snapshot IS NOT NULL AND table_id = " + table;
            removal.dataFiles(table, folder, unseen("data_file", "data_file_id", own));
            Sql.inLists(unseen("delete_file", "delete_file_id", own))
                    .forEach(ids -> removal.deleteFiles(folder, "delete_file_id IN " + ids));
        }
        dropped.forEach(this::purgeInlined);
        Sql.inLists(dropped)
                .forEach(ids -> sql.update(
                        "DELETE FROM ducklake_name_mapping WHERE mapping_id IN (SELECT mapping_id FROM ducklake_column_mapping WHERE table_id IN "
                                + ids + ")"));
        OF_A_TABLE.forEach(table -> delete(table, "table_id", dropped));
        Set<Long> objects = new HashSet<>(dropped);
        for (String kind : List.of("view", "schema")) {
            Set<Long> gone = unseen(kind, kind + "_id", "");
            delete(kind, kind + "_id", gone);
            objects.addAll(gone);
        }
        delete("tag", "object_id", objects);
        delete("metadata", "scope_id", objects);
    }

    /** The ids of which no row is seen by a snapshot that is kept. */
    private Set<Long> unseen(String table, String id, String where) {
        Set<Long> all = new HashSet<>();
        Set<Long> seen = new HashSet<>();
        sql.forEach("SELECT " + id + ", begin_snapshot, end_snapshot FROM ducklake_" + table + where, row -> {
            Long first = kept.ceiling(row.number(2));
            Long end = row.numberOrNull(3);
            (end == null || (first != null && first < end) ? seen : all).add(row.number(1));
        });
        all.removeAll(seen);
        return all;
    }

    private void purgeInlined(long table) {
        InlinedTables inlined = new InlinedTables(sql, header, table);
        inlined.listed().forEach(inlined::drop);
        sql.update("DROP TABLE IF EXISTS " + FileList.inlinedDeletesTable(table));
    }

    private void delete(String table, String column, Collection<Long> ids) {
        Sql.inLists(ids)
                .forEach(some -> sql.update("DELETE FROM ducklake_" + table + " WHERE " + column + " IN " + some));
    }
}
