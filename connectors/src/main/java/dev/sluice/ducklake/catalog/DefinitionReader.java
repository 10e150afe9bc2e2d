package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.Schema;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definition.View;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.StoredView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the schemas, tables and views that a snapshot sees. */
public final class DefinitionReader {
    private final Sql sql;
    private final long snapshot;
    private final Map<Long, Definition> found = new LinkedHashMap<>();

    private DefinitionReader(Sql sql, long snapshot) {
        this.sql = sql;
        this.snapshot = snapshot;
    }

    public static Definitions read(Sql sql, LakeHeader header, long snapshot) {
        DefinitionReader reader = new DefinitionReader(sql, snapshot);
        reader.readSchemas(header);
        reader.readTables();
        reader.readViews();
        return new Definitions(reader.found);
    }

    /** The condition on rows that a snapshot sees. */
    public static String visibleAt(long snapshot) {
        return "begin_snapshot <= " + snapshot + " AND (end_snapshot IS NULL OR end_snapshot > " + snapshot + ")";
    }

    /** A schema within another goes by both names, as in {@code "a.b"}. */
    private void readSchemas(LakeHeader header) {
        sql.forEach("SELECT * FROM ducklake_schema WHERE " + visibleAt(snapshot) + " ORDER BY schema_id", row -> {
            Long parentId = header.is11() ? row.numberOrNull("parent_schema_id") : null;
            Definition parent = parentId == null ? null : found.get(parentId);
            add(new Schema(
                    row.number("schema_id"),
                    row.text("schema_uuid"),
                    (parent == null ? "" : parent.name() + ".") + row.text("schema_name"),
                    row.path(header.dataPath())));
        });
    }

    private void readTables() {
        Map<Long, ColumnHistory> columns = ColumnHistory.ofLiveTables(sql, snapshot);
        Map<Long, Partitioning> partitionings = readPartitionings();
        Map<Long, List<SortTerm>> orders = readOrders();
        sql.forEach("SELECT * FROM ducklake_table WHERE " + visibleAt(snapshot) + " ORDER BY table_id", row -> {
            long id = row.number("table_id");
            ColumnHistory history = columns.get(id);
            if (history == null || !(found.get(row.number("schema_id")) instanceof Schema schema)) {
                throw SluiceException.data("The catalog in " + sql.backend().description()
                        + " lacks the columns or the schema of the table \"" + row.text("table_name")
                        + "\". Restore it from a backup");
            }
            add(new TableDefinition(
                    id,
                    row.text("table_uuid"),
                    schema.id(),
                    row.text("table_name"),
                    row.path(schema.folder()),
                    history.at(snapshot),
                    history.nextId(),
                    history.retyped(),
                    partitionings.getOrDefault(id, Partitioning.NONE),
                    orders.getOrDefault(id, List.of())));
        });
    }

    private Map<Long, Partitioning> readPartitionings() {
        Map<Long, Partitioning> byTable = new HashMap<>();
        sql.forEach(
                "SELECT * FROM ducklake_partition_info JOIN ducklake_partition_column USING (partition_id, table_id) WHERE "
                        + visibleAt(snapshot) + " ORDER BY partition_key_index",
                row -> byTable.computeIfAbsent(
                                row.number("table_id"),
                                _ -> new Partitioning(row.number("partition_id"), new ArrayList<>()))
                        .keys()
                        .add(new Partitioning.Key(row.number("column_id"), row.text("transform"))));
        return byTable;
    }

    private Map<Long, List<SortTerm>> readOrders() {
        Map<Long, List<SortTerm>> byTable = new HashMap<>();
        sql.forEach(
                "SELECT * FROM ducklake_sort_info JOIN ducklake_sort_expression USING (sort_id, table_id) WHERE "
                        + visibleAt(snapshot) + " AND dialect = 'duckdb' ORDER BY sort_key_index",
                row -> byTable.computeIfAbsent(row.number("table_id"), _ -> new ArrayList<>())
                        .add(new SortTerm(
                                row.text("expression"),
                                row.text("sort_direction").equalsIgnoreCase("DESC"),
                                row.text("null_order").equalsIgnoreCase("NULLS_FIRST"))));
        return byTable;
    }

    private void readViews() {
        sql.forEach("SELECT * FROM ducklake_view WHERE " + visibleAt(snapshot) + " ORDER BY view_id", row -> {
            List<String> aliases = QuotedNames.split(row.text("column_aliases")).stream()
                    .map(QuotedNames::unquote)
                    .toList();
            add(new View(
                    row.number("view_id"),
                    row.text("view_uuid"),
                    row.number("schema_id"),
                    row.text("view_name"),
                    new StoredView(row.text("sql"), aliases)));
        });
    }

    private void add(Definition definition) {
        found.put(definition.id(), definition);
    }
}
