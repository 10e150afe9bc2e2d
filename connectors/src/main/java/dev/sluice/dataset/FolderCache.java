package dev.sluice.dataset;

import dev.sluice.store.Listing;
import dev.sluice.store.PathOrder;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Walks folders level by level and lists each at most once. A local folder is listed by itself. In a remote store,
 * where requests are slow and keys are cheap, neighbouring folders are listed as one range with all that is below them.
 */
public final class FolderCache {
    private static final int FAN_OUT = 16;

    private final Store store;
    /** By the folder's path, or by a longer prefix for a part of a folder. */
    private final Map<String, Folder> known = new ConcurrentHashMap<>();

    private final AtomicLong requests = new AtomicLong();

    /** Chooses the folders to enter. It may be asked about a folder more than once, and from any thread. */
    public interface Descent {
        List<String> choose(List<String> folders);
    }

    private record Folder(List<StoredFile> files, List<String> folders) {
        Folder() {
            this(new ArrayList<>(), new ArrayList<>());
        }
    }

    public FolderCache(Store store) {
        this.store = store;
    }

    /** The files that start with the prefix, in its folder and in the chosen folders below, in no order. */
    public List<StoredFile> walk(String prefix, Descent descent) {
        List<StoredFile> files = new ArrayList<>();
        List<Folder> level = List.of(top(prefix));
        while (!level.isEmpty()) {
            List<String> children = new ArrayList<>();
            for (Folder folder : level) {
                files.addAll(folder.files);
                children.addAll(folder.folders);
            }
            List<String> chosen = children.isEmpty() ? children : descent.choose(children);
            load(level, chosen, descent);
            level = chosen.stream().map(this::folder).toList();
        }
        return files;
    }

    /** Lists ahead the first level of a walk. */
    void prefetch(String prefix) {
        top(prefix);
    }

    /** Lists ahead all that is below a remote folder, if one request is enough for that. */
    public void prefetchIfSmall(String folder) {
        if (store.isRemote(folder)) {
            Listing page = list(folder, true, "");
            if (!page.truncated()) {
                remember(List.of(folder), page.files());
            }
        }
    }

    /** The folders in one that was listed, if they are all partitions and it holds nothing else. */
    Optional<List<String>> partitionsIn(String folder) {
        return Optional.ofNullable(known.get(folder))
                .filter(listed -> listed.files.isEmpty()
                        && !listed.folders.isEmpty()
                        && listed.folders.stream()
                                .allMatch(path ->
                                        HiveSegment.parse(Locations.name(path)).isPresent()))
                .map(Folder::folders);
    }

    /** Takes what {@link #partitionsIn} told another cache for the folder's listing. */
    void assume(String folder, List<String> partitions) {
        keep(folder, new Folder(new ArrayList<>(), partitions));
    }

    /** Drops what is known of a folder and all below it. */
    void forget(String folder) {
        known.keySet().removeIf(path -> path.startsWith(folder));
    }

    /** How many pages were fetched so far. */
    long requests() {
        return requests.get();
    }

    private Folder top(String prefix) {
        Folder whole = prefix.endsWith("/") ? null : known.get(Locations.parent(prefix));
        if (whole == null) {
            return folder(prefix);
        }
        return new Folder(
                whole.files.stream()
                        .filter(file -> file.path().startsWith(prefix))
                        .toList(),
                whole.folders.stream().filter(path -> path.startsWith(prefix)).toList());
    }

    private void load(List<Folder> parents, List<String> chosen, Descent descent) {
        Set<String> missing = new HashSet<>(chosen);
        missing.removeIf(known::containsKey);
        if (missing.isEmpty() || !store.isRemote(chosen.getFirst())) {
            return;
        }
        List<FolderRun> runs = new ArrayList<>();
        for (Folder parent : parents) {
            FolderRun.among(parent.folders, missing).forEach(run -> runs.addAll(run.pieces()));
        }
        List<FolderRun> round = runs;
        while (!round.isEmpty()) {
            round = Parallel.map(round, run -> listRun(run, descent)).stream()
                    .flatMap(List::stream)
                    .toList();
        }
    }

    /** Lists the start of a run, and returns the rest in runs that should each fit a page. */
    private List<FolderRun> listRun(FolderRun run, Descent descent) {
        List<String> folders = run.folders();
        Listing page = list(run.prefix(), true, run.size() == 1 ? "" : folders.getFirst());
        int complete = page.truncated() ? foldersBefore(folders, lastPath(page)) : run.size();
        if (complete > 0) {
            remember(folders.subList(0, complete), page.files());
            return run.chunks(complete, complete);
        }
        List<String> inside = page.files().stream()
                .map(file -> Locations.parent(file.path()))
                .filter(folder -> !folder.equals(folders.getFirst()))
                .distinct()
                .toList();
        // One folder fills the page. Going on pays only if nothing in it can be left out.
        if (inside.isEmpty() || descent.choose(inside).size() == inside.size()) {
            List<StoredFile> files = new ArrayList<>(page.files());
            files.addAll(listAll(folders.getFirst(), true, lastPath(page)).files);
            remember(folders.subList(0, 1), files);
        } else {
            folder(folders.getFirst());
        }
        return run.chunks(1, Math.ceilDiv(run.size(), FAN_OUT));
    }

    /** How many of the sorted folders end before this path. */
    private static int foldersBefore(List<String> folders, String path) {
        int count = 0;
        while (count < folders.size()
                && !path.startsWith(folders.get(count))
                && PathOrder.compare(folders.get(count), path) < 0) {
            count++;
        }
        return count;
    }

    /** Files the entries of a recursive listing, which has all that is in these sibling folders and maybe more. */
    private void remember(List<String> siblings, List<StoredFile> files) {
        Map<String, Folder> found = new HashMap<>();
        siblings.forEach(path -> found.put(path, new Folder()));
        int nameStart = Locations.parent(siblings.getFirst()).length();
        for (StoredFile file : files) {
            String path = file.path();
            int slash = path.indexOf('/', nameStart);
            Folder folder = found.get(path.substring(0, slash + 1));
            if (folder == null) {
                continue;
            }
            for (slash = path.indexOf('/', slash + 1); slash >= 0; slash = path.indexOf('/', slash + 1)) {
                String child = path.substring(0, slash + 1);
                if (!found.containsKey(child)) {
                    folder.folders.add(child);
                }
                folder = found.computeIfAbsent(child, _ -> new Folder());
            }
            folder.files.add(file);
        }
        found.forEach(this::keep);
    }

    private Folder folder(String prefix) {
        Folder folder = known.get(prefix);
        return folder != null ? folder : keep(prefix, listAll(prefix, false, ""));
    }

    /** The first listing of a folder stands. */
    private Folder keep(String prefix, Folder folder) {
        // Some tools put an empty object at a folder's own path.
        folder.files.removeIf(file -> file.path().endsWith("/"));
        return Objects.requireNonNullElse(known.putIfAbsent(prefix, folder), folder);
    }

    private Folder listAll(String prefix, boolean recursive, String start) {
        Folder all = new Folder();
        Listing page = list(prefix, recursive, start);
        while (true) {
            all.files.addAll(page.files());
            all.folders.addAll(page.folders());
            if (!page.truncated()) {
                return all;
            }
            page = list(prefix, recursive, lastPath(page));
        }
    }

    private Listing list(String prefix, boolean recursive, String after) {
        requests.incrementAndGet();
        return store.list(prefix, recursive, after);
    }

    private static String lastPath(Listing page) {
        String file = page.files().isEmpty() ? "" : page.files().getLast().path();
        String folder = page.folders().isEmpty() ? "" : page.folders().getLast();
        return PathOrder.compare(file, folder) > 0 ? file : folder;
    }
}
