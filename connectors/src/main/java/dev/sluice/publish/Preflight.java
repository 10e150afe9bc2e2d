package dev.sluice.publish;

import dev.sluice.dataset.Locations;
import dev.sluice.dataset.Overlay;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Listing;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Prepares a destination in the background while the query starts, so that a job that cannot publish fails early. */
final class Preflight {
    private final Store store;
    private final Destination destination;
    private final Overlay earlierCopies;
    private final PublishSettings settings;
    private final CompletableFuture<Optional<StoredFile>> namesake;
    private final CompletableFuture<Findings> reading;
    private volatile CompletableFuture<Findings> findings;
    private volatile List<CompletableFuture<?>> writing = List.of();
    private volatile boolean abandoned;

    /**
     * What was at the destination.
     *
     * @param survey of a folder
     * @param file the single file that will be replaced
     */
    record Findings(@Nullable Survey survey, Optional<StoredFile> file) {}

    /** Starts the checks that write nothing. */
    Preflight(Store store, Destination destination, Overlay earlierCopies, PublishSettings settings) {
        this.store = store;
        this.destination = destination;
        this.earlierCopies = earlierCopies;
        this.settings =
                settings.withStop(() -> abandoned || settings.stopRequested().getAsBoolean());
        String path = destination.location();
        namesake = Parallel.start(() -> Locations.isTop(path)
                ? Optional.empty()
                : store.stat(path.substring(0, path.length() - (destination.isFolder() ? 1 : 0))));
        reading = Parallel.start(
                () -> destination.isFolder() ? checkFolder(new Survey(store, destination.root())) : checkFile());
        findings = reading;
    }

    /** Goes on to recover, test the store and sweep, and reports the first failure of any check to {@code stop}. */
    void startWriting(Marker marker, String attempt, Consumer<Throwable> stop) {
        findings = Parallel.start(() -> {
            Findings found = Parallel.await(reading);
            return found.survey == null || found.survey.isIdle()
                    ? found
                    : checkFolder(new Promoter(store, destination.root(), settings).awaitClosed());
        });
        CompletableFuture<Boolean> probe = Parallel.start(() -> {
            marker.awaitWritten();
            if (destination.isFolder()) {
                marker.checkStoreHonours(false);
            }
            return true;
        });
        CompletableFuture<Boolean> probeForFirstHead = Parallel.start(() -> {
            Survey survey = Parallel.await(reading).survey;
            if (survey != null && survey.etag() == null) {
                marker.checkStoreHonours(true);
            }
            return true;
        });
        writing = List.of(probe, probeForFirstHead, Parallel.start(() -> sweep(attempt)));
        for (CompletableFuture<?> check : List.of(findings, probe, probeForFirstHead)) {
            var _ = check.exceptionally(failure -> {
                stop.accept(Objects.requireNonNullElse(failure.getCause(), failure));
                return null;
            });
        }
    }

    private boolean sweep(String attempt) {
        if (!settings.series().claimSweep(destination.root())) {
            return true;
        }
        // Waiting lets the listing reuse a connection.
        Parallel.await(namesake);
        try {
            int swept = new Sweeper(store, destination.root(), settings).sweepLongSilent(attempt);
            if (swept > 0) {
                LoggerFactory.getLogger(Preflight.class)
                        .info(
                                "Deleted {} files that dead runs left in {}",
                                swept,
                                destination.root().controlFolder());
            }
        } catch (SluiceException e) {
            LoggerFactory.getLogger(Preflight.class).warn("Could not look for dead runs' files: {}", e.getMessage());
        }
        return true;
    }

    Findings await() {
        Findings found = Parallel.await(findings);
        writing.forEach(Parallel::await);
        return found;
    }

    /** Stops waiting for other runs, and returns once no request is under way. */
    void abandon() {
        abandoned = true;
        Parallel.settle(namesake);
        Parallel.settle(findings);
        writing.forEach(Parallel::settle);
    }

    private Findings checkFolder(Survey survey) {
        survey.prefetch(destination);
        List<StoredFile> sample = survey.files(destination, destination.descentTo(List.of()));
        if (Parallel.await(namesake).isPresent()) {
            throw SluiceException.usage("'" + destination.written()
                    + "' is a file, but this COPY writes a folder. Write somewhere else, or delete the file");
        }
        if (survey.isIdle() && !survey.hasCommitted(settings.run())) {
            try {
                new Obstacles(store, destination).check(sample, earlierCopies, _ -> false);
            } catch (SluiceException refusal) {
                // The commit checks again.
                if (!survey.isOutdated()) {
                    throw refusal;
                }
            }
        }
        return new Findings(survey, Optional.empty());
    }

    private Findings checkFile() {
        String path = destination.location();
        Listing inside = store.list(path + "/", false, "");
        if (!inside.files().isEmpty() || !inside.folders().isEmpty()) {
            throw SluiceException.usage(path + " is a folder, but this COPY writes a single file. To write into the"
                    + " folder, add PARTITION_BY or end the destination with /");
        }
        return new Findings(null, Parallel.await(namesake));
    }
}
