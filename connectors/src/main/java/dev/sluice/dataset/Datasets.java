package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.store.Listing;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** A job's view of the store: one version of each dataset, with the job's own staged output laid over it. Thread-safe. */
public final class Datasets {
    private final Store store;
    private final Map<String, Snapshot> snapshotsByRoot = new ConcurrentHashMap<>();
    private final Map<String, Long> versionsByRoot = new ConcurrentHashMap<>();
    private final Map<String, StoredFile> plainFiles = new ConcurrentHashMap<>();
    private final ReadLog reads = new ReadLog();
    private volatile Overlay overlay = Overlay.NONE;

    public Datasets(Store store) {
        this.store = store;
    }

    /**
     * Finds the files that these paths or globs name. Each must name at least one.
     *
     * @param hint the partitions to list now, and to take the sample from
     */
    public Dataset open(List<String> patterns, HiveOptions options, PartitionFilter hint) {
        if (patterns.isEmpty() || patterns.contains("")) {
            throw SluiceException.usage("An empty path or list of paths names no file");
        }
        return new GlobDataset(this, patterns.stream().map(Glob::new).toList(), options, hint);
    }

    public Overlay overlay() {
        return overlay;
    }

    /** Makes datasets that are opened from now on show a COPY's result. */
    public synchronized void stage(Predicate<String> replaces, List<StagedFile> adds) {
        overlay = overlay.then(replaces, adds);
    }

    public ReadLog reads() {
        return reads;
    }

    /** Starts afresh once a transaction has ended, so that the next sees what is published by then. */
    public synchronized void reset() {
        overlay = Overlay.NONE;
        snapshotsByRoot.clear();
        versionsByRoot.clear();
        plainFiles.clear();
        reads.clear();
    }

    Snapshot snapshot(Glob glob) {
        return snapshotsByRoot.computeIfAbsent(
                DatasetRoot.of(glob.base()).folder(), root -> new Snapshot(store, root, versionsByRoot));
    }

    Optional<StoredFile> plainFile(String path) {
        StoredFile known = plainFiles.get(path);
        if (known != null) {
            return Optional.of(known);
        }
        return Locations.namesFolder(path)
                ? Optional.empty()
                : store.stat(path).map(file -> plainFiles.computeIfAbsent(path, _ -> file));
    }

    SluiceException noFiles(Glob glob) {
        if (!glob.isPlainFile()) {
            return SluiceException.data("No file matches '" + glob.written() + "'");
        }
        String folder = Locations.canonicalFolder(glob.base());
        Listing inside = store.list(folder, false, "");
        if (inside.files().isEmpty()
                && inside.folders().isEmpty()
                && overlay.adds().stream().noneMatch(add -> add.path().startsWith(folder))) {
            return SluiceException.data("There is no file '" + glob.written() + "'");
        }
        return SluiceException.data("'" + glob.written() + "' is a folder. To read the files in it, write '"
                + glob.written().replaceFirst("/$", "") + "/**/*.parquet'");
    }
}
