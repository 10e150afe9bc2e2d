package dev.sluice.ducklake.commit;

import static dev.sluice.ducklake.model.QuotedNames.quote;

import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.catalog.TableTotals;
import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.Member;
import dev.sluice.ducklake.model.Definition.Schema;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definition.View;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.spi.SortTerm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the difference between the definitions that a transaction began with and those that it ends with. */
final class DefinitionWriter {
    private final SnapshotWriter out;
    private final Sql sql;
    private final Definitions before;
    private final Changes changes;

    /** A column's row in the catalog. */
    private record ColumnRow(LakeColumn column, @Nullable Long parent) {
        List<@Nullable Object> cells() {
            boolean isLeaf = column.parts().isEmpty();
            return Arrays.asList(
                    column.order(),
                    column.name(),
                    column.typeName(),
                    column.initialDefault(),
                    column.forNewRows().text(),
                    column.nullable(),
                    parent,
                    !isLeaf ? "" : column.forNewRows().isExpression() ? "expression" : "literal",
                    "duckdb");
        }
    }

    DefinitionWriter(SnapshotWriter out, Definitions before, Changes changes) {
        this.out = out;
        this.sql = out.sql;
        this.before = before;
        this.changes = changes;
    }

    void write() {
        for (long id : changes.redefined()) {
            Definition old = before.byId().get(id);
            Definition now = changes.definitions().byId().get(id);
            if (old != null && now == null) {
                drop(old);
            } else if (now instanceof Schema schema) {
                create(schema);
            } else if (now instanceof View view) {
                create(view);
            } else if (now instanceof TableDefinition table) {
                write((TableDefinition) old, table);
            }
        }
        changes.options().forEach(this::set);
    }

    private void drop(Definition old) {
        String kind = old instanceof Schema ? "schema" : old instanceof View ? "view" : "table";
        List<String> tables = old instanceof TableDefinition
                ? List.of("table", "column", "column_tag", "partition_info", "sort_info", "data_file", "delete_file")
                : old instanceof Schema
                        ? List.of("schema", "macro")
                        : out.header.is11() ? List.of("view", "view_column_tag") : List.of("view");
        tables.forEach(table -> out.end(table, kind + "_id = " + old.id()));
        out.end("tag", "object_id = " + old.id());
        out.note("dropped_" + kind, old.id());
        out.raiseSchemaVersion();
    }

    private void create(Schema schema) {
        sql.insert(
                "schema",
                out.idOf(schema.id()),
                schema.uuid(),
                out.id(),
                null,
                schema.name(),
                SnapshotWriter.relative(schema.folder(), out.header.dataPath()),
                true);
        out.note("created_schema", quote(schema.name()));
        out.raiseSchemaVersion();
    }

    private void create(View view) {
        sql.insert(
                "view",
                out.idOf(view.id()),
                view.uuid(),
                out.id(),
                null,
                out.idOf(view.schemaId()),
                view.name(),
                "duckdb",
                view.query().sql(),
                view.query().columnNames().stream().map(QuotedNames::quote).collect(Collectors.joining(",")));
        noteCreated("view", view);
        out.raiseSchemaVersion();
    }

    private void noteCreated(String kind, Member member) {
        out.note("created_" + kind, quote(changes.definitions().schemaOf(member).name()) + "." + quote(member.name()));
    }

    private void write(@Nullable TableDefinition old, TableDefinition table) {
        long id = out.idOf(table.id());
        String own = "table_id = " + id;
        if (old == null || !old.name().equals(table.name())) {
            String parent = changes.definitions().schemaOf(table).folder();
            out.end("table", own);
            sql.insert(
                    "table",
                    id,
                    table.uuid(),
                    out.id(),
                    null,
                    out.idOf(table.schemaId()),
                    table.name(),
                    SnapshotWriter.relative(table.folder(), parent),
                    table.folder().startsWith(parent));
            noteCreated("table", table);
            out.raiseSchemaVersionOf(id);
        }
        boolean altered = writeColumns(old, table, id);
        if (altered && old != null) {
            new TableTotals(sql, out.header, id).retype(old, table);
            InlinedTables inlined = new InlinedTables(sql, out.header, id);
            // Other writers insert into the newest one by position.
            if (!inlined.listed().isEmpty() && InlinedTables.canDeclare(table.columns(), out.header)) {
                inlined.create(table.columns(), out.raiseSchemaVersionOf(id));
            }
        }
        if (table.partitioning().id() < 0 && table.partitioning().id() != Partitioning.NONE.id()) {
            writePartitioning(table.partitioning(), id);
            altered = true;
        }
        if (!table.order().equals(old == null ? List.of() : old.order())) {
            writeOrder(table.order(), id);
            altered = true;
        }
        if (altered && old != null) {
            out.note("altered_table", id);
        }
    }

    private boolean writeColumns(@Nullable TableDefinition old, TableDefinition table, long id) {
        Map<Long, ColumnRow> ended = old == null ? new HashMap<>() : rowsOf(old.columns(), null, new HashMap<>());
        List<ColumnRow> added = new ArrayList<>();
        for (ColumnRow row :
                rowsOf(table.columns(), null, new LinkedHashMap<>()).values()) {
            ColumnRow was = ended.get(row.column().id());
            if (was != null && was.cells().equals(row.cells())) {
                ended.remove(row.column().id());
            } else {
                added.add(row);
            }
        }
        Sql.inLists(ended.keySet()).forEach(ids -> out.end("column", "table_id = " + id + " AND column_id IN " + ids));
        for (ColumnRow row : added) {
            List<@Nullable Object> cells = new ArrayList<>();
            Collections.addAll(cells, row.column().id(), out.id(), null, id);
            cells.addAll(row.cells());
            sql.insert("column", cells.toArray());
        }
        long highestKept = Math.max(
                old == null ? 0 : old.nextColumnId() - 1,
                table.allParts().stream().mapToLong(LakeColumn::id).max().orElse(0));
        boolean reservesId = highestKept < table.nextColumnId() - 1;
        if (reservesId) {
            // Files of this transaction hold a column that it has dropped again. No later column may get that id.
            sql.insert(
                    "column",
                    table.nextColumnId() - 1,
                    out.id(),
                    out.id(),
                    id,
                    table.nextColumnId() - 1,
                    "dropped",
                    "int32",
                    null,
                    null,
                    true,
                    null,
                    "literal",
                    "duckdb");
        }
        boolean changed = !ended.isEmpty() || !added.isEmpty() || reservesId;
        if (changed) {
            out.raiseSchemaVersionOf(id);
        }
        return changed;
    }

    private static Map<Long, ColumnRow> rowsOf(
            List<LakeColumn> columns, @Nullable Long parent, Map<Long, ColumnRow> into) {
        for (LakeColumn column : columns) {
            into.put(column.id(), new ColumnRow(column, parent));
            rowsOf(column.parts(), column.id(), into);
        }
        return into;
    }

    private void writePartitioning(Partitioning partitioning, long tableId) {
        long id = out.idOf(partitioning.id());
        out.end("partition_info", "table_id = " + tableId);
        sql.insert("partition_info", id, tableId, out.id(), null);
        int index = 0;
        for (Partitioning.Key key : partitioning.keys()) {
            sql.insert("partition_column", id, tableId, index++, key.columnId(), key.transform());
        }
        out.raiseSchemaVersionOf(tableId);
    }

    private void writeOrder(List<SortTerm> order, long tableId) {
        out.end("sort_info", "table_id = " + tableId);
        if (!order.isEmpty()) {
            long id = out.takeCatalogId();
            sql.insert("sort_info", id, tableId, out.id(), null);
            int index = 0;
            for (SortTerm term : order) {
                sql.insert(
                        "sort_expression",
                        id,
                        tableId,
                        index++,
                        term.sql(),
                        "duckdb",
                        term.descending() ? "DESC" : "ASC",
                        term.nullsFirst() ? "NULLS_FIRST" : "NULLS_LAST");
            }
        }
        out.raiseSchemaVersion();
    }

    private void set(LakeOptions.Option option) {
        Long scopeId = option.scopeId();
        if (scopeId == null || changes.definitions().byId().containsKey(scopeId)) {
            sql.update(
                    "DELETE FROM ducklake_metadata WHERE \"key\" = ? AND scope_id "
                            + (scopeId == null ? "IS NULL" : "= " + out.idOf(scopeId)),
                    option.key());
            sql.insert(
                    "metadata",
                    option.key(),
                    option.value(),
                    option.scope(),
                    scopeId == null ? null : out.idOf(scopeId));
        }
    }
}
