package dev.sluice.connector;

import dev.sluice.dataset.FileOptions;
import dev.sluice.dataset.PathColumns;
import dev.sluice.dataset.PendingFile;
import dev.sluice.parquet.read.ParquetTables;
import dev.sluice.publish.Published;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.Connector;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Database;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.SecretCall;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableOptions;
import dev.sluice.type.Field;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/** Writes nothing. It notes what each COPY could replace, and lets later statements bind against that COPY's columns. */
public final class DryRunConnector implements Connector {
    private final FileConnector files;
    private final Consumer<Published> previews;
    private final Deque<Pending> latestFirst = new ConcurrentLinkedDeque<>();

    private record Pending(PendingFile file, List<Field> columns) {}

    public DryRunConnector(FileConnector files, Consumer<Published> previews) {
        this.files = files;
        this.previews = previews;
    }

    @Override
    public Optional<Table> open(TableCall call, PartitionFilter hint, Resources resources) {
        return FileFormat.readBy(call)
                .flatMap(format -> pending(call, format))
                .or(() -> files.open(call, hint, resources));
    }

    @Override
    public Table openPath(String path, PartitionFilter hint, Resources resources) {
        return open(FileFormat.callFor(path), hint, resources).orElseThrow();
    }

    private Optional<Table> pending(TableCall call, FileFormat format) {
        FileOptions options = FileOptions.of(call);
        for (Pending copy : latestFirst) {
            for (String pattern : options.patterns()) {
                Optional<List<Field>> keys = copy.file.keysUnder(pattern, format.extension(), options.hive());
                if (keys.isPresent()) {
                    List<TableColumn> stored = new TableOptions(call)
                            .fields("columns").orElse(copy.columns).stream()
                                    .map(TableColumn::stored)
                                    .toList();
                    PathColumns paths = new PathColumns(keys.get(), options.filenameColumn());
                    return Optional.of(new PendingTable(
                            pattern,
                            paths.after(
                                    format == FileFormat.PARQUET
                                            ? ParquetTables.withRowNumbers(stored, call)
                                            : stored)));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public CopyTarget copyTo(CopyCall call, Resources resources) {
        CopyRequest request = CopyRequest.of(call);
        previews.accept(files.preview(request.destination()));

        latestFirst.addFirst(
                new Pending(request.destination().example(), request.layout().fields()));
        return new NoTarget(call.destination());
    }

    @Override
    public Database attach(AttachCall call, Resources resources) {
        return files.lakes().attach(call, resources, previews);
    }

    @Override
    public void createSecret(SecretCall call) {
        files.createSecret(call);
    }
}
