package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.output.WorkFolder;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The file that tells sweepers that an attempt's staged files in one control folder are still wanted. */
final class Marker {
    private static final String ALIVE = "alive ";
    private static final String DEAD = "dead";
    private static final String NO_SUCH_ETAG = "00000000000000000000000000000000";

    private final Store store;
    private final DatasetRoot root;
    private final String path;
    private final PublishSettings settings;
    private final MemoryPool memory;
    private final Heartbeat heartbeat = new Heartbeat();
    private final CompletableFuture<Boolean> written;
    private final Set<Boolean> conditionsChecked = ConcurrentHashMap.newKeySet();
    private volatile String etag = "";
    private volatile long renewedNanos = System.nanoTime();

    /** Writes it in the background, which also tests the right to write. */
    Marker(Store store, DatasetRoot root, String attempt, PublishSettings settings, MemoryPool memory) {
        this.store = store;
        this.root = root;
        this.path = pathOf(root, attempt);
        this.settings = settings;
        this.memory = memory;
        written = Parallel.start(() -> {
            etag = put(path, aliveNow()).etag();
            heartbeat.start(settings.renewalInterval(), this::renew);
            return true;
        });
    }

    /** Writes a small file of this attempt's. */
    StoredFile put(String filePath, byte[] content) {
        try (OutputFile file = store.create(filePath, memory)) {
            file.write(content, 0, content.length);
            return Parallel.await(file.finish());
        }
    }

    static String pathOf(DatasetRoot root, String attempt) {
        return root.controlFolder() + attempt + ".alive";
    }

    private static byte[] aliveNow() {
        return (ALIVE + System.currentTimeMillis()).getBytes(StandardCharsets.UTF_8);
    }

    static byte[] dead() {
        return DEAD.getBytes(StandardCharsets.UTF_8);
    }

    /** How long ago its writer renewed a marker, by two machines' clocks; empty if it does not say that it is alive. */
    static Optional<Duration> silence(Store.Content marker) {
        String text = new String(marker.bytes(), StandardCharsets.UTF_8);
        return text.matches(ALIVE + "\\d{1,15}")
                ? Optional.of(
                        Duration.ofMillis(System.currentTimeMillis() - Long.parseLong(text.substring(ALIVE.length()))))
                : Optional.empty();
    }

    /** A staged file without a marker is swept at once, so none may be written before this returns. */
    void awaitWritten() {
        Parallel.await(written);
    }

    /** Makes a folder beside it safe from sweepers. */
    WorkFolder guard(String folder) {
        awaitWritten();
        return new WorkFolder(store, folder, path, settings.leasePeriod());
    }

    private boolean renew() {
        long started = System.nanoTime();
        // MinIO takes a write on condition of a version even if the file is gone, which would bring a swept marker
        // back.
        if (started - renewedNanos > settings.leasePeriod().toNanos()
                && etagIfAlive().isEmpty()) {
            return false;
        }
        Optional<String> renewed = store.swap(path, etag, aliveNow()).or(this::etagIfAlive);
        renewed.ifPresent(version -> {
            etag = version;
            renewedNanos = started;
        });
        return renewed.isPresent();
    }

    private Optional<String> etagIfAlive() {
        return store.get(path).filter(marker -> silence(marker).isPresent()).map(Store.Content::etag);
    }

    /** Throws if a sweeper took this attempt for dead. None can have while the last renewal is recent. */
    void checkAlive() {
        if (System.nanoTime() - renewedNanos > settings.leasePeriod().toNanos()
                && etagIfAlive().isEmpty()) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN,
                    "This run was silent for so long that another removed its staged files for " + root.path()
                            + ". Nothing was published there; run the job again");
        }
    }

    /** Refuses a store that takes a write whose condition is false, in which a lease would exclude nobody. */
    void checkStoreHonours(boolean conditionIsAbsence) {
        if (settings.singleWriter() || !store.isRemote(path) || conditionsChecked.contains(conditionIsAbsence)) {
            return;
        }
        awaitWritten();
        if (store.swap(path, conditionIsAbsence ? null : NO_SUCH_ETAG, aliveNow())
                .isPresent()) {
            throw SluiceException.usage("The store of " + root.path() + " ignores conditional writes ("
                    + (conditionIsAbsence ? "If-None-Match" : "If-Match")
                    + "), so runs that overlap could lose each other's rows. If only one run at a time ever writes"
                    + " there, say so with --single-writer");
        }
        conditionsChecked.add(conditionIsAbsence);
    }

    /** Stops renewing it, and returns its path for deletion. */
    String retire() {
        Parallel.settle(written);
        heartbeat.stop();
        return path;
    }
}
