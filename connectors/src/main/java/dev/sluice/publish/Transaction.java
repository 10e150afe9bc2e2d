package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Datasets;
import dev.sluice.dataset.Overlay;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.output.OutputFiles;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** All that a job writes. Nothing is visible to others until {@link #commit}; after either ending the next one begins. */
public final class Transaction {
    private final Store store;
    private final Datasets datasets;
    private final PublishSettings settings;
    private final PreparedUploads uploads;
    private final List<StagedCopy> begun = new ArrayList<>();
    private final List<FinishedCopy> finished = new ArrayList<>();
    private final List<Published> skipped = new ArrayList<>();
    private final Map<String, Marker> markersByFolder = new HashMap<>();
    private String attempt = Ids.next();
    private volatile boolean hasPublished;

    /** Each finished COPY is laid over {@code datasets}, for later statements to read. */
    public Transaction(Store store, Datasets datasets, PublishSettings settings) {
        this.store = store;
        this.datasets = datasets;
        // Once one destination has changed, the others had better follow.
        this.settings = settings.withStop(
                () -> !hasPublished && settings.stopRequested().getAsBoolean());
        uploads = new PreparedUploads(store, this.settings);
    }

    /** Hears of a later COPY, so that a promotion left open there is closed before the job reads from there. */
    public void expect(String destination) {
        for (DatasetRoot root : DatasetRoot.possibleFor(destination)) {
            datasets.closeRecordBeforeReading(root, () -> new Promoter(store, root, settings).awaitClosed());
        }
    }

    /** Whether an earlier try of this run had committed to a COPY's destination, as written, when its series began. */
    public boolean wasCommitted(String destination) {
        return !settings.run().isEmpty()
                && DatasetRoot.possibleFor(destination).stream()
                        .anyMatch(root -> settings.series()
                                .earlierRuns(
                                        root,
                                        () -> new Promoter(store, root, settings)
                                                .awaitClosed()
                                                .head())
                                .contains(settings.run()));
    }

    /** Whether an earlier try of this run has committed there. If so, the commit will list it as skipped. */
    public synchronized boolean skips(Destination destination) {
        boolean done = !settings.run().isEmpty()
                && new Promoter(store, destination.root(), settings)
                        .awaitClosed()
                        .hasCommitted(settings.run());
        if (done) {
            skipped.add(Published.skipped(destination));
        }
        return done;
    }

    /** Makes the checks that need no rows and write nothing, and tells the most that the COPY could remove. */
    public Published preview(Destination destination) {
        Preflight.Findings found = new Preflight(store, destination, Overlay.NONE, settings).await();
        Survey survey = Objects.requireNonNullElseGet(found.survey(), () -> new Survey(store, destination.root()));
        if (survey.hasCommitted(settings.run())) {
            return Published.skipped(destination);
        }
        List<StoredFile> existing = survey.files(destination, destination.descentToAll());
        Predicate<String> couldReplace = destination.couldReplace();
        List<StoredFile> atRisk =
                existing.stream().filter(file -> couldReplace.test(file.path())).toList();
        return new Published(destination.written(), 0, List.of(), Published.filesOf(atRisk), false);
    }

    /** Begins a COPY, and starts to look at its destination. */
    public synchronized OutputFiles stage(Destination destination, boolean allowEmpty, MemoryPool memory) {
        String own = attempt;
        StagedCopy.Owner owner = new StagedCopy.Owner() {
            @Override
            public Marker marker() {
                return markerFor(own, destination.root(), memory);
            }

            @Override
            public void add(FinishedCopy copy) {
                addFinished(own, copy);
            }
        };
        Preflight preflight = new Preflight(store, destination, datasets.overlay(), settings);
        String id = attempt + Integer.toHexString(begun.size());
        begun.add(new StagedCopy(store, destination, id, allowEmpty, memory, preflight, owner));
        return begun.getLast();
    }

    private synchronized Marker markerFor(String copysAttempt, DatasetRoot root, MemoryPool memory) {
        checkCurrent(copysAttempt);
        return markersByFolder.computeIfAbsent(
                root.controlFolder(), _ -> new Marker(store, root, attempt, settings, memory));
    }

    private synchronized void addFinished(String copysAttempt, FinishedCopy copy) {
        checkCurrent(copysAttempt);
        finished.add(copy);
        datasets.stage(copy.replaces(), copy.adds());
    }

    private void checkCurrent(String copysAttempt) {
        if (!copysAttempt.equals(attempt)) {
            throw new SluiceException(ErrorKind.STOPPED, "The job ended before its COPY did");
        }
    }

    /**
     * Publishes every finished COPY: datasets one after the other, then single files. If any destination is refused,
     * none is changed. The transaction ends either way.
     *
     * @param outcomes gets an entry for each destination that is done, even if a later one fails
     */
    public void commit(Consumer<Published> outcomes) {
        commit(outcomes, _ -> {});
    }

    /** Likewise. Once no destination is refused, {@code first} commits what else the job has changed. */
    public synchronized void commit(Consumer<Published> outcomes, Consumer<Consumer<Published>> first) {
        Set<String> deleted = new HashSet<>();
        Map<String, Published> published = new LinkedHashMap<>();
        Consumer<Published> note = one -> published.merge(one.destination(), one, Published::plus);
        skipped.forEach(note);
        try {
            List<Promotion> promotions = Parallel.map(stepsByRoot(), this::promotion);
            first.accept(note.andThen(_ -> hasPublished = true));
            for (Promotion promotion : promotions) {
                promotion.run(deleted).forEach(note);
                hasPublished = true;
            }
        } catch (SluiceException e) {
            throw published.isEmpty()
                    ? e
                    : new SluiceException(
                            e.kind(),
                            e.getMessage() + ". Already published: " + String.join(", ", published.keySet()),
                            e);
        } finally {
            end(deleted);
            published.values().forEach(outcomes);
        }
    }

    /** Deletes all that was staged. */
    public synchronized void abort() {
        end(Set.of());
    }

    private List<List<Step>> stepsByRoot() {
        Map<String, List<Step>> steps = new LinkedHashMap<>();
        for (Step step : Step.of(finished)) {
            steps.computeIfAbsent(step.destination().root().path(), _ -> new ArrayList<>())
                    .add(step);
        }
        return steps.values().stream()
                .sorted(Comparator.comparing(
                        own -> !own.getFirst().destination().isFolder()))
                .toList();
    }

    private Promotion promotion(List<Step> staged) {
        List<Step> steps = staged.stream().map(uploads::prepare).toList();
        DatasetRoot root = steps.getFirst().destination().root();
        return root.isFile() && settings.run().isEmpty() && !datasets.reads().dependsOn(root.path())
                ? new FilePromotion(store, steps)
                : new DatasetPromotion(store, datasets.reads(), steps, attempt, settings);
    }

    /** Deleting an open record's staged files is safe: whoever recovers it undoes it if an add cannot be made. */
    private void end(Set<String> alreadyDeleted) {
        List<String> staged = new ArrayList<>(uploads.abortRest(alreadyDeleted));
        begun.forEach(copy -> staged.addAll(copy.takeStagedPaths()));
        markersByFolder.values().forEach(marker -> staged.add(marker.retire()));
        staged.removeAll(alreadyDeleted);
        Leftovers.delete(store, staged);
        begun.clear();
        finished.clear();
        skipped.clear();
        markersByFolder.clear();
        datasets.reset();
        attempt = Ids.next();
        hasPublished = false;
    }
}
