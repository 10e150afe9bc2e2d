package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a whole table. Other engines answer queries from them, so a column's row is either right or absent.
 * Deletes change nothing here: those engines trust the bounds to be tight only while the count is that of the live rows.
 */
public final class TableTotals {
    private final Sql sql;
    private final LakeHeader header;
    private final long tableId;
    private final boolean wasStored;
    private final boolean wasEmpty;
    private long rows;
    private long nextRowId;
    private long bytes;

    public TableTotals(Sql sql, LakeHeader header, long tableId) {
        this.sql = sql;
        this.header = header;
        this.tableId = tableId;
        wasStored = !sql.list(
                        "SELECT * FROM ducklake_table_stats WHERE table_id = ?",
                        row -> {
                            rows = row.number("record_count");
                            nextRowId = row.number("next_row_id");
                            bytes = row.number("file_size_bytes");
                            return true;
                        },
                        tableId)
                .isEmpty();
        wasEmpty = nextRowId == 0 && rows == 0;
    }

    /** All that were ever added. */
    public long rows() {
        return rows;
    }

    /** Counts new rows, and gives the first of their ids. */
    public long addRows(long count) {
        rows += count;
        nextRowId += count;
        return nextRowId - count;
    }

    public void addBytes(long count) {
        bytes = Math.max(0, bytes + count);
    }

    public void save() {
        if (wasStored) {
            sql.later(
                    "UPDATE ducklake_table_stats SET record_count = ?, next_row_id = ?, file_size_bytes = ? WHERE table_id = ?",
                    List.of(rows, nextRowId, bytes, tableId));
        } else {
            sql.insert("table_stats", tableId, rows, nextRowId, bytes);
        }
    }

    /** By column id. Counts say only whether there are NULLs. */
    public Map<Long, LeafSummary> columns(List<LakeColumn> leaves) {
        Map<Long, Type> types = new HashMap<>();
        leaves.forEach(leaf -> types.put(leaf.id(), leaf.type()));
        Map<Long, LeafSummary> found = new HashMap<>();
        sql.forEach(
                "SELECT * FROM ducklake_table_column_stats WHERE table_id = ?",
                row -> {
                    Type type = types.get(row.number("column_id"));
                    if (type != null) {
                        String min = row.textOrNull("min_value");
                        String max = row.textOrNull("max_value");
                        boolean exact = type.layout() != Layout.BYTES
                                || (header.is11() && row.flag("min_is_exact") && row.flag("max_is_exact"));
                        Boolean hasNaN = type.isFloatingPoint() ? row.flagOrNull("contains_nan") : null;
                        // Two NULL bounds say that there have been no values yet.
                        LeafSummary empty = new LeafSummary(
                                -1,
                                -1,
                                Boolean.FALSE.equals(row.flagOrNull("contains_null")) ? 0 : 1,
                                null,
                                null,
                                true,
                                true,
                                hasNaN);
                        found.put(
                                row.number("column_id"),
                                min == null && max == null
                                        ? empty
                                        : empty.withBounds(
                                                ValueText.parseBound(min, type),
                                                ValueText.parseBound(max, type),
                                                exact));
                    }
                },
                tableId);
        return found;
    }

    /** Takes in the summaries of new rows, one map for each file. */
    public void widen(TableDefinition table, List<Map<Long, LeafSummary>> additions) {
        Map<Long, LeafSummary> stored = columns(table.leaves());
        for (LakeColumn leaf : table.leaves()) {
            LeafSummary before = stored.get(leaf.id());
            LeafSummary all = before != null ? before : wasEmpty ? LeafSummary.empty(leaf.type()) : LeafSummary.UNKNOWN;
            for (Map<Long, LeafSummary> added : additions) {
                all = all.plus(ValueText.storable(added.getOrDefault(leaf.id(), LeafSummary.UNKNOWN), leaf.type()));
            }
            replace(leaf.id(), before, all);
        }
    }

    /** Spells the bounds of widened columns as values of their new types. */
    public void retype(TableDefinition before, TableDefinition after) {
        Map<Long, LeafSummary> stored = columns(before.leaves());
        for (LakeColumn leaf : after.leaves()) {
            LeafSummary old = stored.get(leaf.id());
            if (old != null && after.retyped().contains(leaf.id())) {
                replace(leaf.id(), old, ValueText.storable(old, leaf.type()));
            }
        }
    }

    private void replace(long columnId, @Nullable LeafSummary before, LeafSummary after) {
        List<@Nullable Object> row = Arrays.asList(cells(columnId, after));
        if (before != null && after.bounded() && row.equals(Arrays.asList(cells(columnId, before)))) {
            return;
        }
        if (before != null && after.bounded()) {
            List<@Nullable Object> arguments = new ArrayList<>(row.subList(2, row.size()));
            arguments.addAll(row.subList(0, 2));
            sql.later(
                    "UPDATE ducklake_table_column_stats SET contains_null = ?, contains_nan = ?, min_value = ?, max_value = ?, extra_stats = ?"
                            + (header.is11() ? ", min_is_exact = ?, max_is_exact = ?" : "")
                            + " WHERE table_id = ? AND column_id = ?",
                    arguments);
        } else if (before != null) {
            sql.later(
                    "DELETE FROM ducklake_table_column_stats WHERE table_id = ? AND column_id = ?", row.subList(0, 2));
        } else if (after.bounded()) {
            sql.insert("table_column_stats", row.toArray());
        }
    }

    private @Nullable Object[] cells(long columnId, LeafSummary summary) {
        return header.row(
                Arrays.asList(
                        tableId,
                        columnId,
                        summary.nulls() != 0,
                        summary.hasNaN(),
                        ValueText.ofBound(summary.min()),
                        ValueText.ofBound(summary.max()),
                        null),
                summary.exact(),
                summary.exact());
    }
}
