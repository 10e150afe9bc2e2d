package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The published files that a job has read, so that it does not replace anything that it has not seen. */
public final class ReadLog {
    private final Set<String> foldersRead = new HashSet<>();
    private final Set<String> touchedFolders = new HashSet<>();
    private final Map<String, StoredFile> filesByPath = new HashMap<>();
    private final List<String> patterns = new ArrayList<>();
    private final List<Predicate<String>> glances = new ArrayList<>();
    private final List<Predicate<String>> scans = new ArrayList<>();

    /** Notes that a glob leads to this file, whether or not a filter leaves it to be read. */
    synchronized void opened(String path) {
        touchedFolders.add(Locations.parent(path));
    }

    synchronized void read(StoredFile file) {
        opened(file.path());
        foldersRead.add(Locations.parent(file.path()));
        filesByPath.put(file.path(), file);
    }

    /** Notes the paths at which a scan would have read a file. Finding none there is also something that it saw. */
    synchronized void scanned(Predicate<String> paths) {
        scans.add(paths);
    }

    /** Notes the paths at which a file would have shown its name or its columns, though none of its rows. */
    synchronized void glanced(Predicate<String> paths) {
        glances.add(paths);
    }

    synchronized void named(List<String> written) {
        patterns.addAll(written);
    }

    /** The paths and globs that were opened, as written and in order. */
    public synchronized List<String> patterns() {
        return List.copyOf(patterns);
    }

    /** Those that were left after pruning partitions. */
    public synchronized List<StoredFile> files() {
        return List.copyOf(filesByPath.values());
    }

    /** Whether a file that came or went at this path could have made any difference to the job. */
    public synchronized boolean couldSee(String path) {
        return dependsOn(path) || glances.stream().anyMatch(glance -> glance.test(path));
    }

    synchronized void clear() {
        patterns.clear();
        glances.clear();
        foldersRead.clear();
        touchedFolders.clear();
        filesByPath.clear();
        scans.clear();
    }

    /** Whether the job's results depend on what is at this path. */
    public synchronized boolean dependsOn(String path) {
        return scans.stream().anyMatch(scan -> scan.test(path));
    }

    /**
     * Finds a file that changed, vanished or appeared since the job looked.
     *
     * @param replaced the paths that matter
     * @param current the files at those paths now
     */
    public synchronized Optional<String> firstChange(Predicate<String> replaced, List<StoredFile> current) {
        Map<String, StoredFile> unseen = new HashMap<>(filesByPath);
        unseen.keySet().removeIf(replaced.negate());
        for (StoredFile file : current) {
            StoredFile seen = unseen.remove(file.path());
            if (seen == null ? dependsOn(file.path()) : !seen.etag().equals(file.etag())) {
                return Optional.of(file.path());
            }
        }
        return unseen.keySet().stream().findFirst();
    }

    /** If the job read from this destination, finds a folder among those of its files that the job left out. */
    public synchronized Optional<String> firstFolderLeftOut(String destination, List<StoredFile> files) {
        if (touchedFolders.stream().noneMatch(path -> path.startsWith(destination))) {
            return Optional.empty();
        }
        return files.stream()
                .map(file -> Locations.parent(file.path()))
                .filter(folder -> !foldersRead.contains(folder))
                .findFirst();
    }
}
