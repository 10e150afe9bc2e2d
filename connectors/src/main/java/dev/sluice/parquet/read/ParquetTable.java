package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.dataset.Dataset;
import dev.sluice.dataset.FileOptions;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A dataset of Parquet files. */
final class ParquetTable implements Table {
    private final FileOptions options;
    private final Dataset dataset;
    private final Store store;
    private final FooterSample footers;
    private final List<DatasetColumn> origins;
    private final List<TableColumn> columns;
    private volatile boolean selectedByStar;

    ParquetTable(FileOptions options, Dataset dataset, Store store, FooterSample footers, List<DatasetColumn> origins) {
        this.options = options;
        this.dataset = dataset;
        this.store = store;
        this.footers = footers;
        this.origins = origins;
        columns = origins.stream().map(DatasetColumn::column).toList();
    }

    @Override
    public String description() {
        return options.description();
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public Optional<Table> withField(int column, int field) {
        if (origins.get(column).unstored() != null) {
            return Optional.empty();
        }
        List<DatasetColumn> more = new ArrayList<>(origins);
        more.add(origins.get(column).field(field));
        ParquetTable table = new ParquetTable(options, dataset, store, footers, more);
        table.selectedByStar = selectedByStar;
        return Optional.of(table);
    }

    @Override
    public void noteStar() {
        selectedByStar = true;
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        return footers.statistics(dataset.files(partitions), columns, dataset.partitionKeys());
    }

    @Override
    public void sample(PartitionFilter partitions) {
        footers.extend(dataset.files(partitions));
    }

    List<DataFile> files(PartitionFilter partitions) {
        return dataset.files(partitions);
    }

    Footer footerOf(DataFile file) {
        return footers.footerOf(file);
    }

    boolean isStored(int column) {
        return origins.get(column).unstored() == null;
    }

    ColumnMatcher matcher(ScanRequest request) {
        List<DatasetColumn> wanted =
                request.columns().stream().map(origins::get).toList();
        return new ColumnMatcher(
                wanted,
                dataset.partitionKeys(),
                footers.first(),
                options.unionByName() ? Widening.BY_NAME : Widening.STRICT,
                selectedByStar && !options.unionByName() && countTopLevel(wanted) == countTopLevel(origins));
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        Footer sample = footers.first();
        ColumnMatcher matcher = matcher(request);
        FilePlanner planner = new FilePlanner(
                footers::footerOf,
                FooterReader.guessFrom(sample),
                matcher,
                request.bounds(),
                new LookupCredit(),
                new LookupCredit());
        int workers = ReaderBudget.workers(sample, matcher.match(sample), resources);
        return new ParquetScan(
                dataset.files(request.partitions()), planner, store, new Resources(resources.memory(), workers));
    }

    /** Those that are columns of the files, and not fields or taken from elsewhere. */
    private static long countTopLevel(List<DatasetColumn> columns) {
        return columns.stream()
                .filter(column -> column.storedPath().size() == 1)
                .count();
    }
}
