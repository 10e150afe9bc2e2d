package dev.sluice.parquet.read;

import dev.sluice.dataset.Dataset;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.store.Store;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;

/** A dataset of Parquet files. Its columns are one file's, followed by the partition keys in the order of their names. */
final class ParquetTable implements Table {
    private final String description;
    private final Dataset dataset;
    private final Store store;
    private final FooterSample footers;
    private final Footer sample;
    private final List<TableColumn> columns = new ArrayList<>();
    private volatile boolean selectedByStar;

    ParquetTable(String description, Dataset dataset, Store store, FooterReader footers) {
        this.description = description;
        this.dataset = dataset;
        this.store = store;
        sample = footers.read(dataset.sample(), FooterReader.FIRST_GUESS_BYTES);
        this.footers = new FooterSample(footers, sample);

        Map<String, Field> keys = new TreeMap<>();
        dataset.partitionKeys().forEach(key -> keys.put(key.name().toLowerCase(Locale.ROOT), key));
        for (FileColumn column : sample.columns()) {
            Field key = keys.remove(column.name().toLowerCase(Locale.ROOT));
            columns.add(key == null ? stored(column) : replacing(column, key));
        }
        keys.values().stream().sorted(Comparator.comparing(Field::name)).forEach(key -> columns.add(partitionKey(key)));
    }

    private TableColumn stored(FileColumn column) {
        return column.format() != null
                ? new TableColumn(column.name(), column.format().type(), false, null)
                : new TableColumn(
                        column.name(),
                        Type.NULL,
                        false,
                        "Column \"" + column.name() + "\" of " + sample.file().path() + " has " + column.storedAs()
                                + ", which is not supported. Select the other columns by name, or with * EXCLUDE");
    }

    /** The path wins, as in DuckDB. That loses detail when, say, a timestamp is filed under its date. */
    private TableColumn replacing(FileColumn column, Field key) {
        Type stored = column.format() == null ? Type.NULL : column.format().type();
        if (!stored.equals(key.type()) && !stored.isInteger() && !stored.equals(Type.VARCHAR)) {
            LoggerFactory.getLogger(ParquetTable.class)
                    .warn(
                            "{} stores \"{}\" as {}, but the {} in its path is read instead. Set hive_partitioning = false to read the stored column",
                            sample.file().path(),
                            column.name(),
                            column.storedAs(),
                            key.type());
        }
        return partitionKey(key);
    }

    private static TableColumn partitionKey(Field key) {
        return new TableColumn(key.name(), key.type(), true, null);
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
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

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        List<TableColumn> wanted = request.columns().stream().map(columns::get).toList();
        boolean wantsAll = selectedByStar
                && Set.copyOf(wanted)
                        .containsAll(columns.stream()
                                .filter(column -> !column.partitionKey())
                                .toList());
        ColumnMatcher matcher = new ColumnMatcher(wanted, dataset.partitionKeys(), sample, wantsAll);
        FilePlanner planner =
                new FilePlanner(footers::footerOf, FooterReader.guessFrom(sample), matcher, request.bounds());
        int workers = ReaderBudget.workers(sample, matcher.match(sample), resources);
        return new ParquetScan(
                dataset.files(request.partitions()), planner, store, new Resources(resources.memory(), workers));
    }
}
