package dev.sluice.connector;

import dev.sluice.csv.SniffTable;
import dev.sluice.dataset.Datasets;
import dev.sluice.dataset.GlobTable;
import dev.sluice.dataset.ReadLog;
import dev.sluice.dataset.TableSite;
import dev.sluice.ducklake.Lakes;
import dev.sluice.output.OutputFiles;
import dev.sluice.parquet.read.MetadataTables;
import dev.sluice.publish.Destination;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import dev.sluice.publish.Transaction;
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
import dev.sluice.store.Stores;
import dev.sluice.text.WholeFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Files in local folders and on S3, and the lakes that keep their rows there. What is written stays staged until {@link #commit}. */
public final class FileConnector implements Connector, AutoCloseable {

    private final Stores stores;
    private final Datasets datasets;
    private final Transaction transaction;
    private final Lakes lakes;

    /** Takes over the stores, and closes them with itself. */
    public FileConnector(Stores stores) {
        this(stores, PublishSettings.DEFAULT);
    }

    public FileConnector(Stores stores, PublishSettings settings) {
        this.stores = stores;
        datasets = new Datasets(stores, settings.series().listings());
        transaction = new Transaction(stores, datasets, settings);
        lakes = new Lakes(stores, datasets, settings);
    }

    @Override
    public Optional<Table> open(TableCall call, PartitionFilter hint, Resources resources) {
        TableSite site = new TableSite(datasets, stores, hint, resources);
        if (call.function().equals(SniffTable.FUNCTION)) {
            return Optional.of(SniffTable.open(call, site));
        }
        if (call.function().equals(GlobTable.FUNCTION)) {
            return Optional.of(GlobTable.open(call, datasets));
        }
        return FileFormat.readBy(call)
                .map(format -> format.open(call, site))
                .or(() -> WholeFiles.open(call, site))
                .or(() -> MetadataTables.open(call, site));
    }

    @Override
    public Table openPath(String path, PartitionFilter hint, Resources resources) {
        return open(FileFormat.callFor(path), hint, resources).orElseThrow();
    }

    @Override
    public CopyTarget copyTo(CopyCall call, Resources resources) {
        CopyRequest request = CopyRequest.of(call);
        if (transaction.skips(request.destination())) {
            return new NoTarget(call.destination());
        }
        OutputFiles files = transaction.stage(request.destination(), request.allowEmpty(), resources.memory());
        return request.writer().target().apply(files, resources);
    }

    @Override
    public void createSecret(SecretCall call) {
        stores.createSecret(call);
    }

    @Override
    public Database attach(AttachCall call, Resources resources) {
        return lakes.attach(call, resources, null);
    }

    public Lakes lakes() {
        return lakes;
    }

    /** Names the destination of a later COPY, so that a promotion left open there is closed before the job reads it. */
    public void expect(String destination) {
        transaction.expect(destination);
    }

    /** Whether an earlier try of this run had committed there when its backfill began. */
    public boolean wasCommitted(String destination) {
        return transaction.wasCommitted(destination);
    }

    /** What has been read since the last commit or abort. */
    public ReadLog reads() {
        return datasets.reads();
    }

    Published preview(Destination destination) {
        return transaction.preview(destination);
    }

    /** Publishes what was staged. Whether or not that succeeds, later statements see the stores afresh. */
    public List<Published> commit() {
        List<Published> outcomes = new ArrayList<>();
        commit(outcomes::add);
        return outcomes;
    }

    /** Like {@link #commit()}, but also tells of the destinations that were done before one failed. */
    public void commit(Consumer<Published> outcomes) {
        try {
            transaction.commit(outcomes, lakes::commit);
        } finally {
            lakes.abort();
        }
    }

    /** Deletes what was staged. Later statements see the stores afresh. */
    public void abort() {
        lakes.abort();
        transaction.abort();
    }

    /** Aborts what was not committed. */
    @Override
    public void close() {
        try (stores;
                lakes) {
            abort();
        }
    }
}
