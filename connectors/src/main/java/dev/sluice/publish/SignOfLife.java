package dev.sluice.publish;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Locations;
import dev.sluice.dataset.Parallel;
import dev.sluice.memory.MemoryPool;
import dev.sluice.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells others that a writer is at work under a folder, so that they leave its files alone. */
public final class SignOfLife {
    private static final String SUFFIX = ".alive";

    private final Store store;
    private final Marker marker;

    /** Starts to write its marker. {@code name} is unique, and tells others what they need to know. */
    public SignOfLife(Store store, String folder, String name, PublishSettings settings, MemoryPool memory) {
        this.store = store;
        marker = new Marker(store, rootIn(folder), name, settings, memory);
    }

    private static DatasetRoot rootIn(String folder) {
        return new DatasetRoot(folder + "writers/");
    }

    public void awaitShown() {
        marker.awaitWritten();
    }

    /** Throws if another process has taken this one for dead. */
    public void checkAlive() {
        marker.checkAlive();
    }

    /** Deletes the marker, and with it files that were written in vain. A failure is only logged. */
    public void end(List<String> unwanted) {
        List<String> paths = new ArrayList<>(unwanted);
        paths.add(marker.retire());
        Leftovers.delete(store, paths);
    }

    /** The names of the writers that may be alive. The others are marked dead, so that they cannot commit. */
    public static List<String> alive(Store store, String folder, PublishSettings settings) {
        DatasetRoot root = rootIn(folder);
        Map<String, Instant> written = new HashMap<>();
        store.forEachFile(root.controlFolder(), (file, modified) -> written.put(file.path(), modified));
        List<String> paths =
                written.keySet().stream().filter(path -> path.endsWith(SUFFIX)).toList();
        List<Boolean> alive =
                Parallel.map(paths, path -> isAlive(store, path, requireNonNull(written.get(path)), root, settings));
        return IntStream.range(0, paths.size())
                .filter(alive::get)
                .mapToObj(i -> Locations.name(paths.get(i)).replace(SUFFIX, ""))
                .toList();
    }

    private static boolean isAlive(
            Store store, String path, Instant written, DatasetRoot root, PublishSettings settings) {
        Store.Content seen = store.get(path).orElse(null);
        Duration silence = seen == null ? null : Marker.silence(seen).orElse(null);
        if (seen == null || silence == null) {
            // A dead marker stays for a while, to stop a renewal that was already on its way.
            if (seen != null && Sweeper.isLong(Duration.between(written, Instant.now()), settings)) {
                store.delete(List.of(path));
            }
            return false;
        }
        if (silence.compareTo(settings.leasePeriod()) < 0) {
            return true;
        }
        if (!Sweeper.isLong(silence, settings)) {
            // Its clock may only be behind ours.
            new Patience(root, settings).pause(settings.leasePeriod());
        }
        return store.swap(path, seen.etag(), Marker.dead()).isEmpty();
    }
}
