package dev.sluice.ducklake.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.DeleteFile;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.NameMapping;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Lists the data files of a table that meet a condition, with their deletes. */
public final class FileList {
    /** Places within a file are kept in 32 bits. */
    private static final long MAX_FILE_ROWS = Integer.MAX_VALUE;

    private final Sql sql;
    private final TableDefinition table;
    private final RowFilter filter;
    private final String chosen;
    private final Object[] arguments;

    /** @param condition on the columns of {@code ducklake_data_file} */
    public FileList(Sql sql, TableDefinition table, String condition, RowFilter filter) {
        this.sql = sql;
        this.table = table;
        this.filter = filter;
        FilePruning pruning = new FilePruning(table, filter, sql.backend());
        arguments = pruning.arguments();
        chosen = "FROM ducklake_data_file"
                + (pruning.query().isEmpty()
                        ? " WHERE "
                        : " LEFT JOIN (SELECT data_file_id AS unwanted FROM (" + pruning.query()
                                + ") u) x ON unwanted = data_file_id WHERE unwanted IS NULL AND ")
                + "table_id = " + table.id() + " AND (" + condition + ")";
    }

    public static String inlinedDeletesTable(long tableId) {
        return InlinedTables.PREFIX + "delete_" + tableId;
    }

    /** With the deletes that this snapshot sees. */
    public List<FileState> withDeletesAt(long snapshot) {
        return withDeletes(DefinitionReader.visibleAt(snapshot), snapshot);
    }

    /** With all delete files that they have had up to this snapshot. */
    public List<FileState> withDeletesUpTo(long snapshot) {
        return withDeletes("begin_snapshot <= " + snapshot, snapshot);
    }

    private List<FileState> withDeletes(String condition, long snapshot) {
        Map<Long, FileState> states = new LinkedHashMap<>();
        files().forEach(file -> states.put(file.id(), new FileState(file, new ArrayList<>(), new TreeMap<>())));
        if (states.isEmpty()) {
            return List.of();
        }
        sql.forEach(
                "SELECT * FROM ducklake_delete_file WHERE table_id = " + table.id() + " AND " + condition
                        + " ORDER BY begin_snapshot",
                row -> {
                    FileState state = states.get(row.number("data_file_id"));
                    if (state != null) {
                        state.deleteFiles()
                                .add(new DeleteFile(
                                        row.number("delete_file_id"),
                                        content(row, "delete_count"),
                                        row.text("format"),
                                        life(row)));
                    }
                });
        if (sql.hasTable(inlinedDeletesTable(table.id()))) {
            sql.forEach(
                    "SELECT file_id, row_id, begin_snapshot FROM " + inlinedDeletesTable(table.id())
                            + " WHERE begin_snapshot <= ?",
                    row -> {
                        FileState state = states.get(row.number(1));
                        if (state != null) {
                            state.inlinedDeletes()
                                    .computeIfAbsent(row.number(3), _ -> new RoaringBitmap())
                                    .add((int) row.number(2));
                        }
                    },
                    snapshot);
        }
        return List.copyOf(states.values());
    }

    /** In the order of their rows' ids. They have summaries for the filter's columns, and no partition values. */
    public List<LakeFile> files() {
        Map<Long, Map<Long, LeafSummary>> summaries = summaries();
        Map<Long, NameMapping> mappings = new HashMap<>();
        List<LakeFile> files = new ArrayList<>();
        sql.forEach(
                "SELECT * " + chosen + " ORDER BY begin_snapshot, data_file_id",
                row -> {
                    long id = row.number("data_file_id");
                    Long mappingId = row.numberOrNull("mapping_id");
                    Map<Long, LeafSummary> own = summaries.getOrDefault(id, Map.of());
                    if (filter.mayMatch(own)) {
                        files.add(new LakeFile(
                                id,
                                checked(content(row, "record_count"), row.text("file_format")),
                                life(row),
                                row.numberOrNull("row_id_start"),
                                new LakeFile.Partition(row.numberOrNull("partition_id"), List.of()),
                                mappingId == null
                                        ? null
                                        : mappings.computeIfAbsent(
                                                mappingId, _ -> new NameMapping(mappingId, new ArrayList<>())),
                                own));
                    }
                },
                arguments);
        for (String ids : Sql.inLists(mappings.keySet())) {
            sql.forEach(
                    "SELECT * FROM ducklake_name_mapping WHERE mapping_id IN " + ids,
                    row -> requireNonNull(mappings.get(row.number("mapping_id")))
                            .entries()
                            .add(new NameMapping.Entry(
                                    row.number("column_id"),
                                    row.text("source_name"),
                                    row.number("target_field_id"),
                                    row.numberOrNull("parent_column"),
                                    row.flag("is_partition"))));
        }
        return files;
    }

    /** By file id. */
    public static Map<Long, List<@Nullable String>> partitionValues(Sql sql, long tableId) {
        Map<Long, List<@Nullable String>> values = new HashMap<>();
        sql.forEach(
                "SELECT * FROM ducklake_file_partition_value WHERE table_id = ? ORDER BY partition_key_index",
                row -> values.computeIfAbsent(row.number("data_file_id"), _ -> new ArrayList<>())
                        .add(row.textOrNull("partition_value")),
                tableId);
        return values;
    }

    private LakeFile.Content checked(LakeFile.Content content, String format) {
        if (!format.equalsIgnoreCase("parquet") || content.rows() > MAX_FILE_ROWS) {
            throw SluiceException.data(content.path() + " has " + content.rows() + " rows in the format " + format
                    + ". Only Parquet files of up to " + MAX_FILE_ROWS + " rows are supported");
        }
        return content;
    }

    private LakeFile.Content content(Row row, String rows) {
        return new LakeFile.Content(
                row.path(table.folder()),
                row.number(rows),
                row.number("file_size_bytes"),
                row.number("footer_size"),
                0);
    }

    private static LakeFile.Life life(Row row) {
        return new LakeFile.Life(
                row.number("begin_snapshot"), row.numberOrNull("end_snapshot"), row.numberOrNull("partial_max"));
    }

    private Map<Long, Map<Long, LeafSummary>> summaries() {
        Map<Long, LakeColumn> columns = new HashMap<>();
        filter.columns().values().forEach(column -> columns.put(column.id(), column));
        Map<Long, Map<Long, LeafSummary>> byFile = new HashMap<>();
        for (String ids : Sql.inLists(columns.keySet())) {
            sql.forEach(
                    "SELECT * FROM ducklake_file_column_stats WHERE table_id = " + table.id() + " AND column_id IN "
                            + ids + " AND data_file_id IN (SELECT data_file_id " + chosen + ")",
                    row -> {
                        LakeColumn column = requireNonNull(columns.get(row.number("column_id")));
                        byFile.computeIfAbsent(row.number("data_file_id"), _ -> new HashMap<>(2))
                                .put(column.id(), summary(row, column));
                    },
                    arguments);
        }
        return byFile;
    }

    private LeafSummary summary(Row row, LakeColumn column) {
        Type type = column.type();
        // Other writers give no true counts for the first two, and no sound bounds for blobs.
        if (type.id() == TypeId.INTERVAL || type.id() == TypeId.TIMETZ || type.id() == TypeId.BLOB) {
            return LeafSummary.UNKNOWN;
        }
        // The text of a FLOAT is another number as a DOUBLE.
        boolean isSound = !type.isFloatingPoint() || !table.retyped().contains(column.id());
        return new LeafSummary(
                        -1,
                        Objects.requireNonNullElse(row.numberOrNull("value_count"), -1L),
                        Objects.requireNonNullElse(row.numberOrNull("null_count"), -1L),
                        null,
                        null,
                        false,
                        false,
                        row.flagOrNull("contains_nan"))
                .withBounds(
                        isSound ? ValueText.parseBound(row.textOrNull("min_value"), type) : null,
                        ValueText.parseBound(row.textOrNull("max_value"), type),
                        false);
    }
}
