package dev.sluice.connector;

import dev.sluice.dataset.HiveOptions;
import dev.sluice.dataset.PendingFile;
import dev.sluice.parquet.read.ParquetTables;
import dev.sluice.publish.Published;
import dev.sluice.spi.Connector;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.SecretCall;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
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
        Optional<Table> pending = FileConnector.reads(call)
                ? pending(ParquetTables.patterns(call), ParquetTables.hiveOptions(call))
                : Optional.empty();
        return pending.or(() -> files.open(call, hint, resources));
    }

    @Override
    public Table openPath(String path, PartitionFilter hint, Resources resources) {
        return pending(List.of(path), HiveOptions.DETECT).orElseGet(() -> files.openPath(path, hint, resources));
    }

    private Optional<Table> pending(List<String> patterns, HiveOptions options) {
        for (Pending copy : latestFirst) {
            for (String pattern : patterns) {
                Optional<List<Field>> keys = copy.file.keysUnder(pattern, options);
                if (keys.isPresent()) {
                    return Optional.of(new PendingTable(pattern, copy.columns, keys.get()));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public CopyTarget copyTo(CopyCall call, Resources resources) {
        CopyRequest request = CopyRequest.of(call);
        previews.accept(files.preview(request.destination()));
        List<Field> columns = request.format().writtenColumns().stream()
                .map(call.columns()::get)
                .toList();
        latestFirst.addFirst(new Pending(request.destination().example(), columns));
        return new NoTarget(call.destination());
    }

    @Override
    public void createSecret(SecretCall call) {
        files.createSecret(call);
    }
}
