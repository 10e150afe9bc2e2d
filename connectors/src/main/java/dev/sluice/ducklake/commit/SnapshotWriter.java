package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.ducklake.model.NameMapping;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.parquet.read.LeafSummary;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one new snapshot, within the catalog transaction that commits it. */
public final class SnapshotWriter {
    public final Sql sql;
    public final LakeHeader header;
    private final LakeSnapshot previous;
    private final Set<String> changes = new LinkedHashSet<>();
    private final Set<Long> versionedTables = new HashSet<>();
    private final Map<Long, Long> committedIds = new HashMap<>();
    private final Map<NameMapping, Long> mappingIds = new HashMap<>();
    private long schemaVersion;
    private long nextCatalogId;
    private long nextFileId;

    SnapshotWriter(Sql sql, LakeHeader header, LakeSnapshot previous) {
        this.sql = sql;
        this.header = header;
        this.previous = previous;
        schemaVersion = previous.schemaVersion();
        nextCatalogId = previous.nextCatalogId();
        nextFileId = previous.nextFileId();
    }

    public LakeSnapshot previous() {
        return previous;
    }

    public long id() {
        return previous.id() + 1;
    }

    /** Adds to the snapshot's list of changes. */
    public void note(String kind, Object argument) {
        changes.add(kind + ":" + argument);
    }

    /** The lasting id of a schema, table, view or partitioning. */
    long idOf(long id) {
        return id >= 0 ? id : committedIds.computeIfAbsent(id, _ -> takeCatalogId());
    }

    boolean hasIdFor(long id) {
        return id >= 0 || committedIds.containsKey(id);
    }

    long takeCatalogId() {
        return nextCatalogId++;
    }

    public long takeFileId() {
        return nextFileId++;
    }

    /** Tells the caches of all readers that definitions have changed. */
    public long raiseSchemaVersion() {
        schemaVersion = previous.schemaVersion() + 1;
        return schemaVersion;
    }

    long raiseSchemaVersionOf(long tableId) {
        if (versionedTables.add(tableId)) {
            sql.insert("schema_versions", id(), raiseSchemaVersion(), tableId);
        }
        return schemaVersion;
    }

    /** Ends the open rows of one of the format's tables that meet a condition. */
    public void end(String table, String condition) {
        sql.update("UPDATE ducklake_" + table + " SET end_snapshot = " + id() + " WHERE end_snapshot IS NULL AND "
                + condition);
    }

    public void endFiles(Collection<Long> ids) {
        for (String some : Sql.inLists(ids)) {
            end("data_file", "data_file_id IN " + some);
            end("delete_file", "data_file_id IN " + some);
        }
    }

    static String relative(String whole, String parent) {
        return whole.startsWith(parent) ? whole.substring(parent.length()) : whole;
    }

    /** Gives the file's id. */
    public long addFile(TableDefinition table, LakeFile file, LakeFile.Life life, long rowIdStart) {
        long tableId = idOf(table.id());
        Long mappingId = file.mapping() == null ? null : idOf(file.mapping(), tableId);
        long id = takeFileId();
        LakeFile.Content content = file.content();
        // A partitioning that the same transaction has replaced again is never committed.
        Long partitionId =
                file.partition().id() != null && hasIdFor(file.partition().id())
                        ? idOf(file.partition().id())
                        : null;
        sql.insert(
                "data_file",
                header.row(
                        Arrays.asList(
                                id,
                                tableId,
                                life.begin(),
                                null,
                                null,
                                relative(content.path(), table.folder()),
                                content.path().startsWith(table.folder()),
                                "parquet",
                                content.rows(),
                                content.bytes(),
                                content.footerBytes(),
                                rowIdStart,
                                partitionId,
                                null,
                                mappingId,
                                life.partialMax()),
                        content.rowGroups()));
        for (int index = 0;
                partitionId != null && index < file.partition().values().size();
                index++) {
            sql.insert(
                    "file_partition_value",
                    id,
                    tableId,
                    index,
                    file.partition().values().get(index));
        }
        for (LakeColumn leaf : table.leaves()) {
            LeafSummary found = file.summaries().get(leaf.id());
            if (found != null) {
                LeafSummary summary = ValueText.storable(found, leaf.type());
                sql.insert(
                        "file_column_stats",
                        header.row(
                                Arrays.asList(
                                        id,
                                        tableId,
                                        leaf.id(),
                                        known(summary.bytes()),
                                        known(summary.values()),
                                        known(summary.nulls()),
                                        ValueText.ofBound(summary.min()),
                                        ValueText.ofBound(summary.max()),
                                        summary.hasNaN(),
                                        null),
                                summary.exact(),
                                summary.exact()));
            }
        }
        return id;
    }

    private static @Nullable Long known(long count) {
        return count < 0 ? null : count;
    }

    private long idOf(NameMapping mapping, long tableId) {
        return mappingIds.computeIfAbsent(mapping, _ -> {
            long id = takeFileId();
            sql.insert("column_mapping", id, tableId, "map_by_name");
            mapping.entries()
                    .forEach(entry -> sql.insert(
                            "name_mapping",
                            id,
                            entry.number(),
                            entry.name(),
                            entry.target(),
                            entry.parent(),
                            entry.isPartition()));
            return id;
        });
    }

    public void addDeleteFile(TableDefinition table, long dataFileId, LakeFile.Content content, LakeFile.Life life) {
        sql.insert(
                "delete_file",
                header.row(
                        Arrays.asList(
                                takeFileId(),
                                idOf(table.id()),
                                life.begin(),
                                null,
                                dataFileId,
                                relative(content.path(), table.folder()),
                                true,
                                "parquet",
                                content.rows(),
                                content.bytes(),
                                content.footerBytes(),
                                null,
                                life.partialMax()),
                        content.rowGroups()));
    }

    /** Empty if nothing has changed. Its time is after the last one's whatever the clocks say, and tells it from another writer's. */
    Optional<LakeSnapshot> finish(CommitNote note) {
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        long micros = Math.max(
                ValueText.nowMicros(),
                previous.micros() + ThreadLocalRandom.current().nextLong(1, 1000));
        sql.insert("snapshot", id(), ValueText.ofTime(micros), schemaVersion, nextCatalogId, nextFileId);
        sql.insert(
                "snapshot_changes",
                id(),
                String.join(",", changes),
                note.author(),
                note.message(),
                Snapshots.extraInfo(note.extraInfo(), note.run()));
        return Optional.of(new LakeSnapshot(id(), micros, schemaVersion, nextCatalogId, nextFileId));
    }
}
