package dev.sluice.table;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.Alteration;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.spi.TableWrite;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One version of a table of a {@link MemoryDatabase}. It never changes. A row's id, and its locator, is its place. */
public final class MemoryTable implements StoredTable {
    private final MemoryDatabase database;
    private final ObjectName name;
    private final List<ColumnSpec> declared;
    private final List<TableColumn> columns = new ArrayList<>();
    private final TableStorage storage;
    private final List<RowGroup> rowGroups;

    MemoryTable(
            MemoryDatabase database,
            ObjectName name,
            List<ColumnSpec> declared,
            TableStorage storage,
            List<RowGroup> rowGroups) {
        this.database = database;
        this.name = name;
        this.declared = List.copyOf(declared);
        this.storage = storage;
        this.rowGroups = List.copyOf(rowGroups);
        declared.forEach(column -> columns.add(new TableColumn(column.name(), column.type(), false, null)));
        columns.add(new TableColumn("rowid", Type.BIGINT, false, null, true));
    }

    /** How messages name a table. */
    static String label(ObjectName name) {
        return name.schema().equals(MemoryDatabase.MAIN) ? name.name() : name.toString();
    }

    @Override
    public String description() {
        return "table " + label(name);
    }

    @Override
    public boolean isFilledByJob() {
        return true;
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public List<ColumnSpec> declared() {
        return declared;
    }

    @Override
    public int locatorColumn() {
        return declared.size();
    }

    @Override
    public int rowIdColumn() {
        return declared.size();
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        return TableStatistics.ofRows(rows());
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        return new MemoryScan(rowGroups, types(), request, resources.memory().open("a scan of the " + description()));
    }

    @Override
    public TableWrite write(boolean dependsOnRows, Resources resources) {
        return new MemoryWrite(this, dependsOnRows);
    }

    /** The version after an alteration that needs no new values. */
    MemoryTable altered(Alteration alteration) {
        List<ColumnSpec> specs = new ArrayList<>(declared);
        List<RowGroup> groups = rowGroups;
        ObjectName newName = name;
        switch (alteration) {
            case Alteration.RenameTable it -> newName = new ObjectName(name.schema(), it.name());
            case Alteration.DropColumn it
            when it.path().size() == 1 -> {
                int place = placeOf(it.path().getFirst());
                specs.remove(place);
                groups = rowGroups.stream().map(group -> group.without(place)).toList();
            }
            case Alteration.RenameColumn it
            when it.path().size() == 1 ->
                edit(
                        specs,
                        it.path().getFirst(),
                        old -> new ColumnSpec(
                                it.name(), old.type(), old.notNull(), old.defaultValue(), old.defaultSql()));
            case Alteration.SetNotNull it ->
                edit(
                        specs,
                        it.column(),
                        old -> new ColumnSpec(
                                old.name(), old.type(), it.notNull(), old.defaultValue(), old.defaultSql()));
            case Alteration.SetDefault it ->
                edit(
                        specs,
                        it.column(),
                        old -> new ColumnSpec(old.name(), old.type(), old.notNull(), it.value(), it.sql()));
            case Alteration.SetPartitioning _ ->
                throw SluiceException.unsupported("PARTITIONED BY for a table in memory");
            case Alteration.SetOptions _ -> throw SluiceException.unsupported("A table with options in memory");
            case Alteration.SetSortOrder _ -> throw SluiceException.unsupported("SORTED BY for a table in memory");
            default -> throw new IllegalArgumentException("The table has to be made anew for " + alteration);
        }
        return new MemoryTable(database, newName, specs, storage, groups);
    }

    private void edit(List<ColumnSpec> specs, String column, UnaryOperator<ColumnSpec> change) {
        specs.set(placeOf(column), change.apply(specs.get(placeOf(column))));
    }

    private int placeOf(String column) {
        return declared.stream().map(ColumnSpec::name).toList().indexOf(column);
    }

    /** Makes a version with these rows the database's current one. */
    void succeedWith(List<RowGroup> groups) {
        database.put(new MemoryTable(database, name, declared, storage, groups));
    }

    ObjectName name() {
        return name;
    }

    long rows() {
        return rowGroups.stream().mapToLong(RowGroup::rows).sum();
    }

    List<Type> types() {
        return declared.stream().map(ColumnSpec::type).toList();
    }

    TableStorage storage() {
        return storage;
    }

    List<RowGroup> rowGroups() {
        return rowGroups;
    }
}
