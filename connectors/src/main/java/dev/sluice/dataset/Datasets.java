package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.PartitionFilter;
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
    private final SharedListings shared;
    private final Map<String, Head> versionsByRoot = new ConcurrentHashMap<>();
    private final Map<String, Optional<StoredFile>> plainFiles = new ConcurrentHashMap<>();
    private final ReadLog reads = new ReadLog();
    private final FileTails tails = new FileTails();
    private final Map<String, Runnable> recordClosers = new ConcurrentHashMap<>();

    private volatile Overlay overlay = Overlay.NONE;

    public Datasets(Store store) {
        this(store, SharedListings.NONE);
    }

    public Datasets(Store store, SharedListings shared) {
        this.shared = shared;
        this.store = store;
    }

    /** For Parquet files. */
    public Dataset open(List<String> patterns, HiveOptions options, PartitionFilter hint) {
        return open(patterns, ".parquet", options, hint);
    }

    /**
     * Finds the files that these paths or globs name. Each must name at least one.
     *
     * @param extension of the files that a folder's path names
     * @param hint the partitions to list now, and to take the sample from
     */
    public Dataset open(List<String> patterns, String extension, HiveOptions options, PartitionFilter hint) {
        if (patterns.isEmpty() || patterns.contains("")) {
            throw SluiceException.usage("An empty path or list of paths names no file");
        }
        reads.named(patterns);
        return new GlobDataset(
                this, Parallel.map(patterns, pattern -> globOf(pattern, extension)), extension, options, hint);
    }

    private Glob globOf(String pattern, String extension) {
        Glob glob = new Glob(pattern);
        boolean mayBeFolder = glob.isPlainFile()
                && overlay.adds().stream().noneMatch(add -> add.path().equals(glob.base()))
                && (Locations.namesFolder(pattern) || plainFile(glob.base()).isEmpty());
        return mayBeFolder ? glob.asFolder(extension) : glob;
    }

    /** For a root that the job will write to. It could not replace what it had read under a record that then commits. */
    public void closeRecordBeforeReading(DatasetRoot root, Runnable closer) {
        recordClosers.put(root.path(), closer);
    }

    public Overlay overlay() {
        return overlay;
    }

    /** Makes datasets that are opened from now on show a COPY's result. */
    public synchronized void stage(Predicate<String> replaces, List<StagedFile> adds) {
        overlay = overlay.then(replaces, adds);
    }

    /** False promises that nothing written to the destination changes what the pattern finds. */
    public static boolean mayOverlap(String pattern, String destination) {
        String read = DatasetRoot.of(new Glob(pattern).base()).path();
        return DatasetRoot.possibleFor(destination).stream()
                .anyMatch(root -> isWithin(read, root.path()) || isWithin(root.path(), read));
    }

    private static boolean isWithin(String path, String outer) {
        return path.equals(outer) || path.startsWith(outer.endsWith("/") ? outer : outer + "/");
    }

    public FileTails tails() {
        return tails;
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
        recordClosers.clear();

        reads.clear();
        tails.clear();
    }

    Snapshot snapshot(Glob glob) {
        return snapshotsByRoot.computeIfAbsent(
                DatasetRoot.of(glob.base()).path(),
                root -> new Snapshot(store, root, versionsByRoot, recordClosers, shared));
    }

    Optional<StoredFile> plainFile(String path) {
        Optional<StoredFile> known = plainFiles.get(path);
        if (known != null) {
            return known;
        }
        recordClosers.getOrDefault(path, () -> {}).run();
        Optional<StoredFile> found = store.stat(path);
        return plainFiles.computeIfAbsent(path, _ -> found);
    }
}
