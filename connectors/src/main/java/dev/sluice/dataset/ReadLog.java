package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The published files that a job has read, so that it does not replace anything that it has not seen. */
public final class ReadLog {
    private final Map<String, Set<Glob>> globsByFolderRead = new HashMap<>();
    private final Set<String> touchedFolders = new HashSet<>();
    private final Map<String, String> etagsByPath = new HashMap<>();

    /** Notes that a glob leads to this file, whether or not a filter leaves it to be read. */
    synchronized void opened(String path) {
        touchedFolders.add(Locations.parent(path));
    }

    synchronized void read(Glob glob, StoredFile file) {
        String folder = Locations.parent(file.path());
        touchedFolders.add(folder);
        globsByFolderRead.computeIfAbsent(folder, _ -> new HashSet<>()).add(glob);
        etagsByPath.put(file.path(), file.etag());
    }

    synchronized void clear() {
        globsByFolderRead.clear();
        touchedFolders.clear();
        etagsByPath.clear();
    }

    public synchronized boolean hasRead(String path) {
        return etagsByPath.containsKey(path);
    }

    /**
     * Finds a file that changed, vanished or appeared in a folder since the job read it.
     *
     * @param replaced the paths that matter
     * @param current the files at those paths now
     */
    public synchronized Optional<String> firstChange(Predicate<String> replaced, List<StoredFile> current) {
        Map<String, String> unseen = new HashMap<>(etagsByPath);
        unseen.keySet().removeIf(replaced.negate());
        for (StoredFile file : current) {
            String etag = unseen.remove(file.path());
            boolean appeared = etag == null
                    && globsByFolderRead.getOrDefault(Locations.parent(file.path()), Set.of()).stream()
                            .anyMatch(glob -> glob.matches(file.path()));
            if (appeared || (etag != null && !etag.equals(file.etag()))) {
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
                .filter(folder -> !globsByFolderRead.containsKey(folder))
                .findFirst();
    }
}
