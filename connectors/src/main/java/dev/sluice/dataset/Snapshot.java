package dev.sluice.dataset;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files under one root, each dataset among them all old or all new. A listing counts if the dataset's head was in
 * the same phase before and after it, or if all that changed meanwhile lies outside what is read. A head is never
 * deleted, so one that is absent afterwards needs no "before".
 */
final class Snapshot {
    private static final int MAX_ATTEMPTS = 8;

    private final Store store;
    private final String root;
    private final Map<String, Head> jobVersions;
    private final SharedListings shared;
    private final Map<String, Runnable> recordClosers;
    private final FolderCache folders;
    /** By root: the head as it was before the cached listings. */
    private final Map<String, Head> heads = new HashMap<>();
    /** By root: the head as it was after the latest listing, until it is compared. */
    private CompletableFuture<Map<String, Head>> headsAfter = CompletableFuture.completedFuture(Map.of());

    /** By root: the latest of those, which every later use of the cached listings is held against. */
    private final Map<String, Head> latestHeads = new HashMap<>();

    private long requestsChecked;

    /** Where the root's listing goes for other transactions, once it is confirmed. */
    private SharedListings.@Nullable Slot slot;

    /** {@code jobVersions} has, by root, the version that the job has seen through any snapshot. */
    Snapshot(
            Store store,
            String root,
            Map<String, Head> jobVersions,
            Map<String, Runnable> recordClosers,
            SharedListings shared) {
        this.shared = shared;
        this.recordClosers = recordClosers;
        this.store = store;
        this.root = root;
        this.jobVersions = jobVersions;
        folders = new FolderCache(store);
    }

    /** The matching files, in no order. */
    synchronized List<StoredFile> files(Glob glob, FolderCache.Descent descent) {
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            List<StoredFile> files = unconfirmedFiles(glob, descent);
            latestHeads.putAll(Parallel.await(headsAfter));
            headsAfter = CompletableFuture.completedFuture(Map.of());
            Predicate<String> isRead = folder -> reaches(glob, descent, folder);
            if (confirm(isRead)) {
                heads.forEach((datasetRoot, head) -> pinVersion(datasetRoot, head, isRead));
                share();
                return files;
            }
        }
        throw new SluiceException(
                ErrorKind.TRY_AGAIN, "Other jobs kept changing " + root + " while it was listed; run the job again");
    }

    /** Like {@link #files}, but the heads are read again in the background, while the caller fetches a footer. */
    synchronized List<StoredFile> unconfirmedFiles(Glob glob, FolderCache.Descent descent) {
        if (heads.isEmpty()) {
            begin(glob);
        }
        while (true) {
            Map<String, List<StoredFile>> filesByRoot = new HashMap<>();
            for (StoredFile file : folders.walk(glob.prefix(), descent)) {
                if (glob.matches(file.path())) {
                    String fileRoot =
                            DatasetRoot.of(Locations.parent(file.path())).path();
                    filesByRoot
                            .computeIfAbsent(fileRoot, _ -> new ArrayList<>())
                            .add(file);
                }
            }
            List<String> readBefore = List.copyOf(heads.keySet());
            List<String> unknown = filesByRoot.keySet().stream()
                    .filter(fileRoot -> !heads.containsKey(fileRoot))
                    .toList();
            if (adopt(read(unknown, this::headToReadUnder))) {
                if (folders.requests() != requestsChecked) {
                    requestsChecked = folders.requests();
                    headsAfter = Parallel.start(() -> read(readBefore, this::readHead));
                }
                List<StoredFile> visible = new ArrayList<>();
                filesByRoot.forEach((fileRoot, files) -> {
                    files.removeIf(requireNonNull(heads.get(fileRoot)).hidden());
                    visible.addAll(files);
                });
                return visible;
            }
        }
    }

    private void begin(Glob glob) {
        if (store.isRemote(root) && glob.prefix().equals(root) && !recordClosers.containsKey(root)) {
            SharedListings.Entry known = shared.find(root).orElse(null);
            if (known != null) {
                heads.put(root, known.head());
                folders.assume(root, known.partitions());
                // The head must be read even if nothing more is listed.
                requestsChecked = -1;
                return;
            }
            slot = shared.reserve(root);
        }
        CompletableFuture<Map<String, Head>> head = Parallel.start(() -> read(List.of(root), this::headToReadUnder));
        folders.prefetch(glob.prefix());
        adopt(Parallel.await(head));
    }

    private void share() {
        SharedListings.Slot reserved = slot;
        if (reserved != null) {
            slot = null;
            Head head = requireNonNull(heads.get(root));
            folders.partitionsIn(root)
                    .ifPresent(partitions -> reserved.fill(new SharedListings.Entry(head, partitions)));
        }
    }

    private static boolean reaches(Glob glob, FolderCache.Descent descent, String folder) {
        try {
            return glob.reaches(folder, descent);
        } catch (SluiceException keyOfAnotherType) {
            return true;
        }
    }

    /** Whether the cached listings count for these folders. Those of a root where they do not are dropped. */
    private boolean confirm(Predicate<String> isRead) {
        Map<String, Head> outdated = new HashMap<>(latestHeads);
        outdated.entrySet()
                .removeIf(latest -> !differ(requireNonNull(heads.get(latest.getKey())), latest.getValue(), isRead));
        latestHeads.keySet().removeAll(outdated.keySet());
        outdated.replaceAll(this::closedIfOwn);
        adopt(outdated);
        return outdated.isEmpty();
    }

    private static boolean differ(Head earlier, Head later, Predicate<String> isRead) {
        return later.foldersChangedSince(earlier).stream().anyMatch(isRead);
    }

    /** Takes these heads as the state before the next listing, and tells whether the cached listings still count. */
    private boolean adopt(Map<String, Head> newer) {
        boolean unchanged = true;
        for (Map.Entry<String, Head> entry : newer.entrySet()) {
            Head before = Objects.requireNonNullElse(heads.put(entry.getKey(), entry.getValue()), Head.ABSENT);
            if (before.sequence() != entry.getValue().sequence()) {
                folders.forget(entry.getKey());
                unchanged = false;
            }
        }
        return unchanged;
    }

    private void pinVersion(String datasetRoot, Head head, Predicate<String> isRead) {
        Head pinned = jobVersions.computeIfAbsent(datasetRoot, _ -> head);
        if (pinned.commits() != head.commits()
                && (pinned.sequence() < head.sequence()
                        ? differ(pinned, head, isRead)
                        : differ(head, pinned, isRead))) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN,
                    "Another job published to " + datasetRoot + " while this one was reading it; run the job again");
        }
    }

    private static Map<String, Head> read(List<String> roots, Function<String, Head> reader) {
        List<Head> found = Parallel.map(roots, reader);
        Map<String, Head> byRoot = new HashMap<>();
        for (int i = 0; i < roots.size(); i++) {
            byRoot.put(roots.get(i), found.get(i));
        }
        return byRoot;
    }

    private Head headToReadUnder(String folder) {
        return closedIfOwn(folder, readHead(folder));
    }

    private Head closedIfOwn(String folder, Head head) {
        Runnable closer = recordClosers.get(folder);
        if (head.phase() == Head.Phase.IDLE || closer == null || jobVersions.containsKey(folder)) {
            return head;
        }
        closer.run();
        return readHead(folder);
    }

    /** For a reader with no right to the head, the listing stands. */
    private Head readHead(String folder) {
        DatasetRoot dataset = new DatasetRoot(folder);
        Optional<Store.Content> content;
        try {
            content = store.get(dataset.headPath());
        } catch (SluiceException e) {
            if (e.kind() != ErrorKind.USAGE) {
                throw e;
            }
            return Head.ABSENT;
        }
        return content.map(found -> HeadJson.read(found.bytes(), dataset)).orElse(Head.ABSENT);
    }
}
