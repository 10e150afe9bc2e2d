package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.spi.Resources;
import dev.sluice.store.Store;
import org.jspecify.annotations.Nullable;

/** One attached lake's catalog and storage. */
public final class Lake {
    private final Catalog catalog;
    private final LakeHeader header;
    private final Store store;
    private final Resources resources;
    private @Nullable Version cached;

    /** A snapshot with its definitions. */
    public record Version(LakeSnapshot snapshot, Definitions definitions) {
        public long id() {
            return snapshot.id();
        }
    }

    public Lake(Catalog catalog, LakeHeader header, Store store, Resources resources) {
        this.catalog = catalog;
        this.header = header;
        this.store = store;
        this.resources = resources;
    }

    public Catalog catalog() {
        return catalog;
    }

    public LakeHeader header() {
        return header;
    }

    public Store store() {
        return store;
    }

    /** For work between statements. */
    public Resources resources() {
        return resources;
    }

    public Version latest() {
        return catalog.read(sql -> versionOf(sql, Snapshots.latest(sql)));
    }

    /** Only within a transaction of the catalog, which also guards the cache. */
    public Version versionOf(Sql sql, LakeSnapshot snapshot) {
        cached = new Version(
                snapshot,
                cached != null && cached.snapshot().schemaVersion() == snapshot.schemaVersion()
                        ? cached.definitions()
                        : DefinitionReader.read(sql, header, snapshot.id()));
        return cached;
    }
}
