package dev.sluice.connector;

import dev.sluice.dataset.Datasets;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.read.ParquetTables;
import dev.sluice.parquet.write.OutputFiles;
import dev.sluice.parquet.write.ParquetCopyTarget;
import dev.sluice.publish.DataFormat;
import dev.sluice.publish.Destination;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import dev.sluice.publish.Transaction;
import dev.sluice.spi.Connector;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.SecretCall;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.store.Stores;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Parquet files in local folders and on S3. What is written stays staged until {@link #commit}. */
public final class FileConnector implements Connector, AutoCloseable {
    private static final String READ_PARQUET = "read_parquet";
    private static final Set<String> PARQUET_FUNCTIONS = Set.of(READ_PARQUET, "parquet_scan");

    private final Stores stores;
    private final Datasets datasets;
    private final Transaction transaction;

    /** Takes over the stores, and closes them with itself. */
    public FileConnector(Stores stores) {
        this(stores, PublishSettings.DEFAULT);
    }

    public FileConnector(Stores stores, PublishSettings settings) {
        this.stores = stores;
        datasets = new Datasets(stores);
        transaction = new Transaction(stores, datasets, settings);
    }

    static boolean reads(TableCall call) {
        return PARQUET_FUNCTIONS.contains(call.function());
    }

    static boolean isParquet(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(DataFormat.PARQUET.extension());
    }

    @Override
    public Optional<Table> open(TableCall call, PartitionFilter hint, Resources resources) {
        return reads(call)
                ? Optional.of(ParquetTables.open(call, hint, datasets, stores, resources))
                : Optional.empty();
    }

    @Override
    public Table openPath(String path, PartitionFilter hint, Resources resources) {
        if (!isParquet(path)) {
            throw SluiceException.usage(
                    "'" + path + "' is not a table, and does not end in .parquet, the only supported"
                            + " format. For Parquet under another name, write read_parquet('" + path + "')");
        }
        return open(new TableCall(READ_PARQUET, List.of(Value.ofText(path)), Map.of()), hint, resources)
                .orElseThrow();
    }

    @Override
    public CopyTarget copyTo(CopyCall call, Resources resources) {
        CopyRequest request = CopyRequest.of(call);
        if (transaction.skips(request.destination())) {
            return new NoTarget(call.destination());
        }
        OutputFiles files = transaction.stage(request.destination(), request.allowEmpty(), resources.memory());
        return new ParquetCopyTarget(request.format(), files, resources);
    }

    @Override
    public void createSecret(SecretCall call) {
        stores.createSecret(call);
    }

    /** Names the destination of a later COPY, so that a promotion left open there is closed before the job reads it. */
    public void expect(String destination) {
        transaction.expect(destination);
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
        transaction.commit(outcomes);
    }

    /** Deletes what was staged. Later statements see the stores afresh. */
    public void abort() {
        transaction.abort();
    }

    /** Aborts what was not committed. */
    @Override
    public void close() {
        try (stores) {
            abort();
        }
    }
}
