package dev.sluice.publish;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.FolderCache;
import dev.sluice.dataset.Parallel;
import dev.sluice.output.WorkFolder;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Removes what dead attempts left in a control folder. To be wrong about one costs it a retry, but never data. */
final class Sweeper {
    /** A run that only passes by goes by the time in the marker, so it leaves room for clocks that differ. */
    private static final int SILENT_PERIODS = 60;

    private final Store store;
    private final DatasetRoot root;
    private final PublishSettings settings;

    Sweeper(Store store, DatasetRoot root, PublishSettings settings) {
        this.store = store;
        this.root = root;
        this.settings = settings;
    }

    /** Sweeps other attempts whose markers have long been silent. Returns how many files it deleted. */
    int sweepLongSilent(String ownAttempt) {
        Map<String, List<StoredFile>> files = filesByAttempt();
        files.remove(ownAttempt);
        return sweep(files, marker -> isLong(Marker.silence(marker).orElseThrow(), settings));
    }

    static boolean isLong(Duration silence, PublishSettings settings) {
        return silence.compareTo(settings.leasePeriod().multipliedBy(SILENT_PERIODS)) > 0;
    }

    /** Sweeps the attempts whose markers do not change within a lease period. Returns how many files it deleted. */
    int sweepAfterWatching() {
        Map<String, List<StoredFile>> files = filesByAttempt();
        Set<String> etagsBefore = new HashSet<>();
        files.values().forEach(own -> own.forEach(file -> etagsBefore.add(file.etag())));
        if (!files.isEmpty()) {
            new Patience(root, settings).pause(settings.leasePeriod());
        }
        return sweep(files, marker -> etagsBefore.contains(marker.etag()));
    }

    /** A work folder stands for itself, as an empty file. */
    private Map<String, List<StoredFile>> filesByAttempt() {
        List<StoredFile> found = new ArrayList<>();
        List<StoredFile> atTop = new FolderCache(store).walk(root.controlFolder(), folders -> {
            folders.forEach(folder -> found.add(new StoredFile(folder, 0, "")));
            return List.of();
        });
        found.addAll(atTop);
        Map<String, List<StoredFile>> files = new HashMap<>();
        for (StoredFile file : found) {
            Ids.attemptOf(file.path().substring(root.controlFolder().length()))
                    .ifPresent(attempt -> files.computeIfAbsent(attempt, _ -> new ArrayList<>())
                            .add(file));
        }
        return files;
    }

    private int sweep(Map<String, List<StoredFile>> files, Predicate<Store.Content> isSilent) {
        List<Integer> counts = Parallel.map(List.copyOf(files.keySet()), attempt -> {
            if (!markDead(attempt, isSilent) || hasOpenRecord(attempt)) {
                return 0;
            }
            List<String> paths = requireNonNull(files.get(attempt)).stream()
                    .map(StoredFile::path)
                    .toList();
            Parallel.forEach(
                    paths.stream()
                            .filter(path -> path.endsWith(UploadNote.SUFFIX))
                            .toList(),
                    this::abortNoted);
            store.discardUnfinished(root.controlFolder() + attempt);
            int deleted = 0;
            List<String> loose = new ArrayList<>();
            for (String path : paths) {
                if (path.endsWith(WorkFolder.SUFFIX)) {
                    deleted += WorkFolder.delete(store, path);
                } else {
                    loose.add(path);
                }
            }
            store.delete(loose);
            return deleted + loose.size();
        });
        return counts.stream().mapToInt(Integer::intValue).sum();
    }

    private void abortNoted(String notePath) {
        store.get(notePath)
                .flatMap(content -> UploadNote.parse(content.bytes(), root))
                .ifPresent(note -> note.abort(store, root));
    }

    private boolean markDead(String attempt, Predicate<Store.Content> isSilent) {
        String path = Marker.pathOf(root, attempt);
        return store.get(path)
                .filter(marker -> Marker.silence(marker).isPresent())
                .map(marker -> isSilent.test(marker)
                        && store.swap(path, marker.etag(), Marker.dead()).isPresent())
                .orElse(true);
    }

    private boolean hasOpenRecord(String attempt) {
        return new Survey(store, root).head().change().attempt().equals(attempt);
    }
}
