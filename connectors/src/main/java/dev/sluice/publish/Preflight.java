package dev.sluice.publish;

import dev.sluice.dataset.Locations;
import dev.sluice.dataset.Overlay;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.store.Listing;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks a destination in the background while the query starts, so that a job that cannot publish fails early. */
final class Preflight {
    private final Store store;
    private final CompletableFuture<Findings> reading;
    private volatile CompletableFuture<Boolean> writing = CompletableFuture.completedFuture(true);

    /**
     * What was at the destination.
     *
     * @param survey of a folder
     * @param file the single file that will be replaced
     */
    record Findings(@Nullable Survey survey, Optional<StoredFile> file) {}

    Preflight(Store store, Destination destination, Overlay earlierCopies) {
        this.store = store;
        reading = Parallel.start(() ->
                destination.isFolder() ? checkFolder(destination, earlierCopies) : checkFile(destination.location()));
    }

    /** Adds a test of the right to write and delete, and reports the first failure of any check to {@code stop}. */
    void probeWriting(String path, MemoryPool memory, Consumer<Throwable> stop) {
        writing = Parallel.start(() -> {
            try (OutputFile probe = store.create(path, memory)) {
                Parallel.await(probe.finish());
            } finally {
                Leftovers.delete(store, List.of(path));
            }
            return true;
        });
        for (CompletableFuture<?> check : List.of(reading, writing)) {
            var _ = check.exceptionally(failure -> {
                stop.accept(Objects.requireNonNullElse(failure.getCause(), failure));
                return null;
            });
        }
    }

    Findings await() {
        return Parallel.await(reading);
    }

    void settle() {
        Parallel.settle(reading);
        Parallel.settle(writing);
    }

    private Findings checkFolder(Destination destination, Overlay earlierCopies) {
        String folder = destination.location();
        CompletableFuture<Optional<StoredFile>> namesake = Parallel.start(() ->
                Locations.isTop(folder) ? Optional.empty() : store.stat(folder.substring(0, folder.length() - 1)));
        Survey survey = new Survey(store, destination.root());
        survey.prefetch(destination);
        List<StoredFile> sample = survey.files(destination, destination.descentTo(List.of()));
        if (Parallel.await(namesake).isPresent()) {
            throw SluiceException.usage("'" + destination.written()
                    + "' is a file, but this COPY writes a folder. Write somewhere else, or delete the file");
        }
        if (survey.isIdle()) {
            destination.check(earlierCopies.apply(sample));
        }
        return new Findings(survey, Optional.empty());
    }

    private Findings checkFile(String path) {
        CompletableFuture<Optional<StoredFile>> file = Parallel.start(() -> store.stat(path));
        Listing inside = store.list(path + "/", false, "");
        if (!inside.files().isEmpty() || !inside.folders().isEmpty()) {
            throw SluiceException.usage(path + " is a folder, but this COPY writes a single file. To write into the"
                    + " folder, add PARTITION_BY or end the destination with /");
        }
        return new Findings(null, Parallel.await(file));
    }
}
