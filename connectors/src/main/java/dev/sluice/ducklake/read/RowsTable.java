package dev.sluice.ducklake.read;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.store.Store;
import java.util.List;

/** Some rows of a lake's table, with a chosen list of columns. {@code rows} is a guess. */
public record RowsTable(
        String description, TableDefinition table, List<Output> outputs, RowSource source, long rows, Store store)
        implements Table {
    @Override
    public List<TableColumn> columns() {
        return outputs.stream().map(Output::column).toList();
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        return TableStatistics.ofRows(rows);
    }

    @Override
    public LakeScan scan(ScanRequest request, Resources resources) {
        return new LakeScan(
                table,
                request.columns().stream().map(outputs::get).toList(),
                request.bounds(),
                source,
                store,
                resources);
    }

    /** Hands over each row's id and snapshot. */
    public static void forEachVersion(
            TableDefinition table, RowSource source, Lake lake, DeleteReader.PairConsumer consumer) {
        List<Output> outputs = List.of(
                Output.of("rowid", Output.Kind.ROW_ID, false), Output.of("snapshot_id", Output.Kind.SNAPSHOT, false));
        try (Scan scan = new LakeScan(
                table,
                outputs,
                BoundsFilter.ALL,
                source,
                lake.store(),
                new Resources(lake.resources().memory(), 1))) {
            DeleteReader.forEachPair(scan, consumer);
        }
    }
}
