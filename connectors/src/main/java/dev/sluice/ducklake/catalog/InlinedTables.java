package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.InlinedRow;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.error.SluiceException;
import dev.sluice.type.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The catalog's tables that hold the inlined rows of one table: one for each version of its columns. */
public final class InlinedTables {
    static final String PREFIX = "ducklake_inlined_";

    /** PostgreSQL cuts longer names short, and a row of more columns may not fit its page. */
    private static final int MAX_NAME_BYTES = 63;

    private static final int MAX_COLUMNS = 300;

    /** The snapshot at which a table got the columns that it has in a schema version. */
    private static final String VERSION_START =
            "SELECT max(begin_snapshot) FROM ducklake_schema_versions WHERE (table_id = ? OR table_id IS NULL) AND schema_version <= ?";

    /** One of them. */
    public record Listed(String name, long schemaVersion) {
        public String quoted() {
            return QuotedNames.quote(name);
        }
    }

    private final Sql sql;
    private final long tableId;
    private final String prefix;
    private final List<Listed> listed;
    private @Nullable ColumnHistory history;

    public InlinedTables(Sql sql, LakeHeader header, long tableId) {
        this.sql = sql;
        this.tableId = tableId;
        prefix = header.is11() ? "_ducklake_" : "";
        listed = sql.list(
                "SELECT * FROM ducklake_inlined_data_tables WHERE table_id = ? ORDER BY schema_version",
                row -> new Listed(row.text("table_name"), row.number("schema_version")),
                tableId);
    }

    /** Whether a table can be made for rows of these columns. */
    public static boolean canDeclare(List<LakeColumn> columns, LakeHeader header) {
        return columns.size() <= MAX_COLUMNS
                && columns.stream().allMatch(column -> {
                    String name = column.name().toLowerCase(Locale.ROOT);
                    // PostgreSQL keeps some names for itself.
                    return !name.isEmpty()
                            && name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES
                            && !List.of("tableoid", "xmin", "xmax", "cmin", "cmax", "ctid")
                                    .contains(name)
                            && !name.startsWith("_ducklake_")
                            && (header.is11()
                                    || !List.of("row_id", "begin_snapshot", "end_snapshot")
                                            .contains(name))
                            && column.unsupportedType().isEmpty();
                });
    }

    /** Oldest first. */
    public List<Listed> listed() {
        return listed;
    }

    /** Spells the three columns of a condition on {@code row_id}, {@code begin_snapshot} and {@code end_snapshot} as this format does. */
    public String spell(String condition) {
        return condition
                .replace("row_id", prefix + "row_id")
                .replace("begin_snapshot", prefix + "begin_snapshot")
                .replace("end_snapshot", prefix + "end_snapshot");
    }

    public List<LakeColumn> columnsOf(Listed table) {
        if (history == null) {
            history = ColumnHistory.of(sql, tableId);
        }
        return history.at(sql.number(VERSION_START, tableId, table.schemaVersion()));
    }

    /** The rows of all of them that meet a condition, as rows of these columns. */
    public void forEach(String condition, List<LakeColumn> columns, Consumer<InlinedRow> consumer) {
        listed.forEach(table -> forEach(table, condition, columns, consumer));
    }

    public void forEach(Listed table, String condition, List<LakeColumn> wanted, Consumer<InlinedRow> consumer) {
        List<LakeColumn> all = columnsOf(table);
        List<LakeColumn> stored = all.stream()
                .filter(column -> LakeColumn.placeOf(column.id(), wanted) >= 0)
                .toList();
        int[] places = stored.stream()
                .mapToInt(column -> 4 + LakeColumn.placeOf(column.id(), all))
                .toArray();
        sql.forEach(
                "SELECT * FROM " + table.quoted() + spell(" WHERE " + condition + " ORDER BY begin_snapshot, row_id"),
                row -> {
                    List<Value> values = new ArrayList<>(places.length);
                    for (LakeColumn column : stored) {
                        try {
                            values.add(InlinedCells.read(row, places[values.size()], column.type(), sql.backend()));
                        } catch (SluiceException e) {
                            throw SluiceException.data("Row " + row.number(1) + " of the catalog's table "
                                    + table.name() + ", column \"" + column.name() + "\": " + e.getMessage());
                        }
                    }
                    consumer.accept(new InlinedRow(
                            row.number(1),
                            row.number(2),
                            row.numberOrNull(3),
                            LakeColumn.convert(values, stored, wanted)));
                });
    }

    public long count(Listed table, String condition) {
        return sql.number("SELECT count(*) FROM " + table.quoted() + " WHERE " + spell(condition));
    }

    /** Whether the newest has the table's present columns. It has not if some version between could not be declared. */
    public boolean isCurrent() {
        return !listed.isEmpty()
                && sql.number(
                                "SELECT count(*) FROM ducklake_column WHERE table_id = ? AND (begin_snapshot > ("
                                        + VERSION_START + ") OR end_snapshot > (" + VERSION_START + "))",
                                tableId,
                                tableId,
                                listed.getLast().schemaVersion(),
                                tableId,
                                listed.getLast().schemaVersion())
                        == 0;
    }

    /** Makes the one that new rows go to from now on. */
    public void create(List<LakeColumn> columns, long schemaVersion) {
        Listed table = new Listed(PREFIX + "data_" + tableId + "_" + schemaVersion, schemaVersion);
        sql.update(columns.stream()
                .map(column -> ", " + QuotedNames.quote(column.name()) + " "
                        + sql.backend().columnType(column.type()))
                .collect(Collectors.joining(
                        "",
                        "CREATE TABLE " + table.quoted()
                                + spell(" (row_id BIGINT, begin_snapshot BIGINT, end_snapshot BIGINT"),
                        ")")));
        sql.insert("inlined_data_tables", tableId, table.name(), schemaVersion);
        listed.add(table);
    }

    public void add(long rowId, long snapshot, List<Value> values) {
        List<@Nullable Object> cells = new ArrayList<>();
        Collections.addAll(cells, rowId, snapshot, null);
        values.forEach(value -> cells.add(InlinedCells.stored(value, sql.backend())));
        sql.insertInto(listed.getLast().quoted(), cells);
    }

    public void drop(Listed table) {
        sql.update("DROP TABLE IF EXISTS " + table.quoted());
        sql.update(
                "DELETE FROM ducklake_inlined_data_tables WHERE table_id = ? AND table_name = ?",
                tableId,
                table.name());
    }
}
