package dev.sluice.publish;

import dev.sluice.dataset.Datasets;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.parquet.write.OutputFiles;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** All that a job writes. Nothing is visible to others until {@link #commit}; after either ending the next one begins. */
public final class Transaction {
    /** How long a head must stay unchanged before its writer counts as dead. All runs must agree on it. */
    private static final Duration LEASE_PERIOD = Duration.ofSeconds(10);

    private final Store store;
    private final Datasets datasets;
    private final Duration leasePeriod;
    private final List<StagedCopy> begun = new ArrayList<>();
    private final List<FinishedCopy> finished = new ArrayList<>();
    private String attempt = Ids.next();

    /** Each finished COPY is laid over {@code datasets}, for later statements to read. */
    public Transaction(Store store, Datasets datasets) {
        this(store, datasets, LEASE_PERIOD);
    }

    Transaction(Store store, Datasets datasets, Duration leasePeriod) {
        this.store = store;
        this.datasets = datasets;
        this.leasePeriod = leasePeriod;
    }

    /** Begins a COPY, and starts to look at its destination. */
    public synchronized OutputFiles stage(Destination destination, boolean allowEmpty, MemoryPool memory) {
        Preflight preflight = new Preflight(store, destination, datasets.overlay());
        String id = attempt + Integer.toHexString(begun.size());
        begun.add(new StagedCopy(store, destination, id, allowEmpty, memory, preflight, copy -> add(id, copy)));
        return begun.getLast();
    }

    private synchronized void add(String id, FinishedCopy copy) {
        if (!id.startsWith(attempt)) {
            throw new SluiceException(ErrorKind.STOPPED, "The job ended before its COPY did");
        }
        finished.add(copy);
        datasets.stage(copy.replaces(), copy.adds());
    }

    /**
     * Publishes every finished COPY: datasets one after the other, then single files. If any destination is refused,
     * none is changed. The transaction ends either way.
     *
     * @return an entry for each destination
     */
    public synchronized List<Published> commit() {
        Set<String> deleted = new HashSet<>();
        Map<String, Published> published = new LinkedHashMap<>();
        try {
            for (Promotion promotion : Parallel.map(promotions(), Supplier::get)) {
                promotion.run(deleted).forEach(one -> published.merge(one.destination(), one, Published::plus));
            }
            return List.copyOf(published.values());
        } catch (SluiceException e) {
            throw published.isEmpty()
                    ? e
                    : new SluiceException(
                            e.kind(),
                            e.getMessage() + ". Already published: " + String.join(", ", published.keySet()),
                            e);
        } finally {
            end(deleted);
        }
    }

    /** Deletes all that was staged. */
    public synchronized void abort() {
        end(Set.of());
    }

    private List<Supplier<Promotion>> promotions() {
        Map<String, List<Step>> stepsByRoot = new LinkedHashMap<>();
        List<Step> files = new ArrayList<>();
        for (Step step : Step.of(finished)) {
            if (step.destination().isFolder()) {
                stepsByRoot
                        .computeIfAbsent(step.destination().root().folder(), _ -> new ArrayList<>())
                        .add(step);
            } else {
                files.add(step);
            }
        }
        List<Supplier<Promotion>> promotions = new ArrayList<>();
        for (List<Step> steps : stepsByRoot.values()) {
            promotions.add(() -> new DatasetPromotion(store, datasets.reads(), steps, leasePeriod));
        }
        files.forEach(step -> promotions.add(() -> new FilePromotion(store, datasets.reads(), step)));
        return promotions;
    }

    /** Deleting an open record's staged files is safe: whoever recovers it undoes it if an add cannot be made. */
    private void end(Set<String> alreadyDeleted) {
        List<String> staged = new ArrayList<>();
        begun.forEach(copy -> staged.addAll(copy.takeStagedPaths()));
        staged.removeAll(alreadyDeleted);
        Leftovers.delete(store, staged);
        begun.clear();
        finished.clear();
        datasets.reset();
        attempt = Ids.next();
    }
}
