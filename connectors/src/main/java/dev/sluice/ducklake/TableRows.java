package dev.sluice.ducklake;

import dev.sluice.ducklake.catalog.DefinitionReader;
import dev.sluice.ducklake.catalog.FileList;
import dev.sluice.ducklake.catalog.InlinedTables;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.catalog.TableTotals;
import dev.sluice.ducklake.commit.Conflicts;
import dev.sluice.ducklake.commit.RowChanges;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.FileState;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.RowFilter;
import dev.sluice.ducklake.read.FilePart;
import dev.sluice.ducklake.read.InlinedSpool;
import dev.sluice.ducklake.read.Output;
import dev.sluice.ducklake.read.RowSource;
import dev.sluice.ducklake.write.RowWrite;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.spi.ColumnStatistics;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows of a table at one snapshot, with a transaction's own changes laid over them. It numbers the files for locators. */
final class TableRows implements RowSource {
    final TableDefinition table;
    final RowChanges own;
    private final Lake lake;
    private final Lake.Version version;
    private final List<FileState> numbered = new ArrayList<>();
    private final Map<Long, Integer> numbersById = new HashMap<>();
    private final List<RowFilter> filters = new ArrayList<>();

    TableRows(Lake lake, Lake.Version version, TableDefinition table, RowChanges own) {
        this.lake = lake;
        this.version = version;
        this.table = table;
        this.own = own;
    }

    private record Committed(List<FileState> files, long filesSkipped, long bytesSkipped) {}

    @Override
    public synchronized Listed list(RowFilter filter, InlinedSpool inlined) {
        filters.add(filter);
        Committed committed = table.id() < 0
                ? new Committed(List.of(), 0, 0)
                : lake.catalog().read(sql -> listCommitted(sql, filter, inlined));
        own.inlined()
                .forEach(row -> inlined.add(
                        row.withValues(LakeColumn.convert(row.values(), table.columns(), inlined.columns())), false));
        List<FilePart> parts = new ArrayList<>();
        for (FileState state : Stream.concat(
                        committed.files().stream(), own.files().stream().map(FileState::of))
                .toList()) {
            RowChanges.Deletion deletion = own.deletions().get(state.file().id());
            if (deletion == null || !deletion.leavesNoRow()) {
                parts.add(FilePart.visible(
                        state, numberOf(state), version.id(), deletion == null ? null : deletion.places(), lake));
            }
        }
        return new Listed(parts, committed.filesSkipped(), committed.bytesSkipped());
    }

    private Committed listCommitted(Sql sql, RowFilter filter, InlinedSpool inlined) {
        Snapshots.checkKept(sql, version.id());
        if (own.removesCommittedRows()) {
            // If upkeep has moved those rows, they would show again.
            new Conflicts(sql, lake, version).checkRemovals(table, own);
        }
        String visible = DefinitionReader.visibleAt(version.id());
        inlined.clear();
        new InlinedTables(sql, lake.header(), table.id()).forEach(visible, inlined.columns(), row -> {
            if (!own.endedRows().contains(row.rowId())) {
                inlined.add(row, false);
            }
        });
        List<FileState> files = new FileList(sql, table, visible, filter).withDeletesAt(version.id());
        long bytes = files.stream()
                .mapToLong(state -> state.file().content().bytes())
                .sum();
        return filter.columns().isEmpty()
                ? new Committed(files, 0, 0)
                : sql.list(
                                "SELECT count(*), sum(file_size_bytes) FROM ducklake_data_file WHERE table_id = ? AND "
                                        + visible,
                                row -> new Committed(files, row.number(1) - files.size(), row.number(2) - bytes),
                                table.id())
                        .getFirst();
    }

    private int numberOf(FileState state) {
        return numbersById.computeIfAbsent(state.file().id(), _ -> {
            numbered.add(state);
            return numbered.size() - 1;
        });
    }

    /** The transaction's changes to the table, once this write is among them. */
    synchronized RowChanges after(RowWrite write, boolean dependsOnRows) {
        List<RowChanges.Deletion> deletions = new ArrayList<>();
        write.removedFromFiles().forEach((number, places) -> {
            places.runOptimize();
            deletions.add(new RowChanges.Deletion(numbered.get(number), places));
        });
        return own.removing(deletions, write.removedInlined(), dependsOnRows ? filters : List.of())
                .adding(write.target().files(), write.target().inlined());
    }

    /** Rows and bounds from the catalog, for the optimizer. */
    TableStatistics guess(List<Output> outputs, Function<TableColumn, ColumnStatistics> sampled) {
        record Stored(long rows, Map<Long, LeafSummary> columns) {}
        Stored stored = table.id() < 0
                ? new Stored(0, Map.of())
                : lake.catalog().read(sql -> {
                    TableTotals totals = new TableTotals(sql, lake.header(), table.id());
                    String visible =
                            " WHERE table_id = " + table.id() + " AND " + DefinitionReader.visibleAt(version.id());
                    long inFiles = sql.number("SELECT (SELECT coalesce(sum(record_count), 0) FROM ducklake_data_file"
                            + visible + ") - (SELECT coalesce(sum(delete_count), 0) FROM ducklake_delete_file" + visible
                            + ")");
                    return new Stored(inFiles > 0 ? inFiles : totals.rows(), totals.columns(table.leaves()));
                });
        return new TableStatistics((double) (stored.rows() + own.rowsAdded()), index -> {
            Output output = outputs.get(index);
            LeafSummary known = output.path().isEmpty()
                    ? null
                    : stored.columns().get(output.path().getLast().id());
            ColumnStatistics sample = sampled.apply(output.column());
            return known == null || known.min() == null || own.rowsAdded() > 0
                    ? sample
                    : new ColumnStatistics(known.min(), known.max(), sample.distinct());
        });
    }

    /** The largest. */
    Optional<LakeFile.Content> sampleFile() {
        Stream<LakeFile> committed = table.id() < 0
                ? Stream.of()
                : lake
                        .catalog()
                        .read(sql -> new FileList(
                                        sql,
                                        table,
                                        "data_file_id = (SELECT data_file_id FROM ducklake_data_file WHERE table_id = "
                                                + table.id() + " AND " + DefinitionReader.visibleAt(version.id())
                                                + " ORDER BY record_count DESC LIMIT 1)",
                                        RowFilter.ALL)
                                .files())
                        .stream();
        return Stream.concat(committed, own.files().stream())
                .map(LakeFile::content)
                .max(Comparator.comparingLong(LakeFile.Content::rows));
    }
}
