package dev.sluice.ducklake;

import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.commit.LakeTransaction;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.read.LakeScan;
import dev.sluice.ducklake.read.Output;
import dev.sluice.ducklake.read.RowsTable;
import dev.sluice.ducklake.write.NewRows;
import dev.sluice.ducklake.write.RowWrite;
import dev.sluice.ducklake.write.WriteLayout;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.read.FileSummary;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.ColumnStatistics;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.spi.TableWrite;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of a lake, as one statement sees it. */
final class LakeTable implements StoredTable {
    private static final List<Output> VIRTUAL = List.of(
            Output.of("rowid", Output.Kind.ROW_ID, true),
            Output.of("_sluice_locator", Output.Kind.LOCATOR, true),
            Output.of("snapshot_id", Output.Kind.SNAPSHOT, true),
            Output.of("filename", Output.Kind.FILE_NAME, true),
            Output.of("file_row_number", Output.Kind.POSITION, true));

    /** A footer is not worth a request for the plan of a smaller table. */
    private static final long MIN_SAMPLED_ROWS = 10_000;

    private final DuckLake lake;
    private final String name;
    private final TableRows rows;
    private final TableDefinition table;
    private final List<Output> outputs;
    private final List<TableColumn> columns;
    private volatile Function<TableColumn, ColumnStatistics> sampled = _ -> ColumnStatistics.UNKNOWN;
    private @Nullable TableStatistics statistics;
    private volatile boolean wantsSample = true;

    LakeTable(DuckLake lake, String name, TableRows rows) {
        this(
                lake,
                name,
                rows,
                Stream.concat(Output.stored(rows.table.columns()).stream(), VIRTUAL.stream())
                        .toList());
    }

    private LakeTable(DuckLake lake, String name, TableRows rows, List<Output> outputs) {
        this.lake = lake;
        this.name = name;
        this.rows = rows;
        this.outputs = outputs;
        table = rows.table;
        columns = outputs.stream().map(Output::column).toList();
    }

    @Override
    public String description() {
        return "table " + name;
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public boolean isFilledByJob() {
        return table.id() < 0 || lake.transaction().changes().rows().containsKey(table.id());
    }

    @Override
    public Optional<Table> withField(int column, int field) {
        return outputs.get(column)
                .field(field)
                .map(more -> new LakeTable(
                        lake,
                        name,
                        rows,
                        Stream.concat(outputs.stream(), Stream.of(more)).toList()));
    }

    @Override
    public synchronized TableStatistics statistics(PartitionFilter partitions) {
        if (statistics == null) {
            statistics = rows.guess(outputs, column -> sampled.apply(column));
        }
        return statistics;
    }

    @Override
    public void sample(PartitionFilter partitions) {
        double count = statistics(partitions).rows();
        if (wantsSample && count >= MIN_SAMPLED_ROWS) {
            wantsSample = false;
            rows.sampleFile()
                    .ifPresent(file -> sampled =
                            FileSummary.guess(file.stored(), count, lake.lake.store(), lake.lake.resources()));
        }
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        LakeScan scan =
                new RowsTable(description(), table, outputs, rows, 0, lake.lake.store()).scan(request, resources);
        return lake.attachment.isDryRun() ? scan.listed() : scan;
    }

    @Override
    public List<ColumnSpec> declared() {
        return table.columns().stream().map(LakeColumn::spec).toList();
    }

    @Override
    public int rowIdColumn() {
        return table.columns().size();
    }

    @Override
    public int locatorColumn() {
        return table.columns().size() + 1;
    }

    @Override
    public TableWrite write(boolean dependsOnRows, Resources resources) {
        for (LakeColumn column : table.columns()) {
            column.unsupportedType().ifPresent(type -> {
                throw SluiceException.usage("The table " + name + " cannot be changed, since its column \""
                        + column.name() + "\" has the type " + type + ", which is not supported");
            });
        }
        // The sample might be a file that the change has no other reason to open.
        wantsSample = false;
        LakeTransaction transaction = lake.transaction();
        LakeOptions options = lake.transactions.options();
        if (lake.attachment.isDryRun()) {
            lake.preview(table.id());
            transaction.change(changes -> changes.withRows(table.id(), rows.own));
        }
        NewRows target = new NewRows(
                new NewRows.Destination(description(), table, options, transaction.written(), resources),
                WriteLayout.of(table, true, options),
                dependsOnRows ? NewRows.Kept.KNOWN_IDS : NewRows.Kept.NOTHING,
                canInline()
                        ? Math.min(options.number(LakeOptions.INLINING_LIMIT, table), LakeOptions.MAX_INLINING_LIMIT)
                        : 0);
        return new RowWrite(
                target,
                write -> transaction.change(changes -> changes.withRows(table.id(), rows.after(write, dependsOnRows))));
    }

    /** Parquet refuses or changes some values of these types, which must show now and not when the rows are flushed. */
    private boolean canInline() {
        return InlinedTables.canDeclare(table.columns(), lake.lake.header())
                && table.leaves().stream().noneMatch(leaf -> switch (leaf.type().id()) {
                    case INTERVAL, TIMETZ, HUGEINT, UHUGEINT, TIMESTAMP_S -> true;
                    default -> false;
                });
    }
}
