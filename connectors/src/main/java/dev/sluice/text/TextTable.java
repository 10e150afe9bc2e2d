package dev.sluice.text;

import dev.sluice.dataset.PathColumns;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import java.util.List;

/** A dataset of text files. */
public final class TextTable<C extends RecordCutter> implements Table {
    private final TextFiles files;
    private final double bytesPerRow;
    private final RecordFormat<C> format;
    private final ChunkParser.Factory<C> parsers;
    private final List<TableColumn> columns;

    TextTable(
            TextFiles files,
            List<TableColumn> stored,
            double bytesPerRow,
            RecordFormat<C> format,
            ChunkParser.Factory<C> parsers) {
        this.files = files;
        this.bytesPerRow = Math.max(1, bytesPerRow);
        this.format = format;
        this.parsers = parsers;
        columns = files.pathColumns().after(stored);
    }

    @Override
    public String description() {
        return files.options().description();
    }

    @Override
    public List<TableColumn> columns() {
        return columns;
    }

    @Override
    public void noteStar() {
        parsers.noteStar();
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        long bytes = files.files(partitions).stream()
                .mapToLong(TextFile::likelyLength)
                .sum();
        return TableStatistics.ofRows(Math.round(bytes / bytesPerRow));
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        PathColumns paths = files.pathColumns();
        List<TableColumn> wanted = request.columns().stream().map(columns::get).toList();
        List<Integer> parsed = request.columns().stream()
                .filter(column -> !paths.includes(columns.get(column)))
                .toList();
        return new TextScan<>(
                files.files(request.partitions()),
                format,
                (morsels, memory) ->
                        new TextScanReader<>(morsels, parsers.create(parsed, memory), wanted, paths, memory),
                files.store(),
                resources);
    }
}
