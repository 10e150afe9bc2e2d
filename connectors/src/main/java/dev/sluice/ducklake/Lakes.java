package dev.sluice.ducklake;

import dev.sluice.dataset.Datasets;
import dev.sluice.ducklake.catalog.Backend;
import dev.sluice.ducklake.catalog.Catalog;
import dev.sluice.ducklake.catalog.CatalogAddress;
import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.Database;
import dev.sluice.spi.Resources;
import dev.sluice.store.Stores;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The lakes that one session has attached. Nothing of a lake's code or drivers is loaded before the first. */
public final class Lakes implements AutoCloseable {
    private final Stores stores;
    private final Datasets datasets;
    private final PublishSettings settings;
    private final List<Transactions> attached = new ArrayList<>();
    private boolean isJob;

    public Lakes(Stores stores, Datasets datasets, PublishSettings settings) {
        this.stores = stores;
        this.datasets = datasets;
        this.settings = settings;
    }

    /** Tells that all statements are one transaction, so that upkeep must wait for its end. */
    public void expectJob() {
        isJob = true;
    }

    /** In a dry run {@code previews} gets what would be written. Otherwise it is null. */
    public Database attach(AttachCall call, Resources resources, @Nullable Consumer<Published> previews) {
        AttachOptions options = AttachOptions.of(call);
        Backend backend = CatalogAddress.parse(options.path(), options.metadataSchema(), stores.environment());
        if (!options.readOnly() && attached.stream().anyMatch(other -> other.writesTo(backend.description()))) {
            throw SluiceException.usage(
                    "The lake in " + backend.description()
                            + " is attached already, or has changes that are not committed yet. Attach it once, or the second time READ_ONLY");
        }
        // Refuses a scheme that is not supported, before a lake is made with it.
        options.dataPath().ifPresent(stores::isRemote);
        Catalog catalog = openOrCreate(backend, options, previews != null);
        try {
            LakeHeader header = catalog.read(sql -> LakeHeader.read(sql, LakeHeader.readOptions(sql)));
            String dataPath = options.dataPath().orElse(header.dataPath());
            if (!dataPath.equals(header.dataPath()) && !options.overridesDataPath()) {
                throw SluiceException.usage("The lake keeps its files in " + header.dataPath() + ", and not in "
                        + dataPath + ". Leave DATA_PATH out or, if they have moved, add OVERRIDE_DATA_PATH true");
            }
            Lake lake = new Lake(catalog, header.withDataPath(dataPath), stores, resources);
            DuckLake database = new DuckLake(new Attachment(
                    Objects.requireNonNullElse(call.name(), backend.defaultName()),
                    backend.description(),
                    lake,
                    options,
                    settings,
                    datasets,
                    isJob,
                    previews));
            attached.add(database.transactions);
            return database;
        } catch (RuntimeException e) {
            catalog.close();
            throw e;
        }
    }

    private static Catalog openOrCreate(Backend backend, AttachOptions options, boolean isDryRun) {
        Catalog catalog = new Catalog(backend);
        try {
            if (!backend.isMissing() && catalog.read(LakeHeader::exists)) {
                return catalog;
            }
            if (!options.creates()) {
                throw SluiceException.data("There is no lake in " + backend.description()
                        + ". Check the path, or attach it without READ_ONLY and CREATE_IF_NOT_EXISTS to make one");
            }
            String dataPath = options.dataPath()
                    .or(backend::defaultDataPath)
                    .orElseThrow(() -> SluiceException.usage("There is no lake in " + backend.description()
                            + " yet. To make one, add (DATA_PATH 's3://bucket/prefix/')"));
            if (isDryRun) {
                catalog.close();
                catalog = new Catalog(CatalogAddress.scratch());
            }
            catalog.write(sql -> LakeHeader.create(sql, options.is11(), dataPath));
            return catalog;
        } catch (RuntimeException e) {
            catalog.close();
            throw e;
        }
    }

    /** Commits one after the other, except those within a BEGIN. */
    public void commit(Consumer<Published> outcomes) {
        attached.forEach(lake -> lake.commit().forEach(outcomes));
    }

    /** Does the upkeep that a job has asked for, once all of it is published. */
    public void finishUpkeep(boolean hasPublished) {
        attached.forEach(lake -> lake.finishUpkeep(hasPublished));
    }

    /** Takes back what is not committed, except within a BEGIN, where the engine decides that. */
    public void abort() {
        attached.forEach(Transactions::abort);
        attached.removeIf(Transactions::closeIfDetached);
    }

    @Override
    public void close() {
        attached.forEach(Transactions::close);
        attached.clear();
    }
}
