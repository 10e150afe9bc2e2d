package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Head;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Takes one dataset's head through a promotion, and finishes or undoes one that a dead run left open. */
final class Promoter {
    private static final int POLLS_PER_PERIOD = 100;
    /** How many lease periods to wait for runs that are alive. */
    private static final int PATIENCE = 60;

    private final Store store;
    private final DatasetRoot root;
    private final Duration leasePeriod;
    private final long startNanos = System.nanoTime();

    Promoter(Store store, DatasetRoot root, Duration leasePeriod) {
        this.store = store;
        this.root = root;
        this.leasePeriod = leasePeriod;
    }

    /** Surveys the dataset once it has no open record. */
    Survey awaitIdle() {
        Survey firstSight = new Survey(store, root);
        if (!firstSight.isIdle()) {
            LoggerFactory.getLogger(Promoter.class).info("Waiting for another run's promotion of {}", root.folder());
        }
        while (!firstSight.isIdle()) {
            pause();
            // The age is taken first, so that a slow reply does not count as silence.
            boolean expired = firstSight.isOlderThan(leasePeriod);
            Survey now = new Survey(store, root);
            if (!Objects.equals(now.etag(), firstSight.etag())) {
                firstSight = now;
            } else if (expired) {
                recover(now);
                firstSight = new Survey(store, root);
            }
        }
        return firstSight;
    }

    /**
     * Publishes the adds and deletes the removes and the staged files, or throws. An interrupt does not stop it.
     *
     * @return false, having changed nothing, if another run has changed the dataset since the survey
     */
    boolean promote(Survey survey, List<StagedFile> adds, List<StoredFile> removes) {
        checkPatience();
        return withLease(survey, survey.head().publishing(adds, removes), lease -> {
            try {
                Parallel.forEach(adds, add -> store.copy(add.stored(), add.path()));
                lease.advance(Head::cleaning);
            } catch (RuntimeException failure) {
                throw undoAfter(failure, lease);
            }
            cleanAfterCommit(lease);
        });
    }

    private boolean withLease(Survey survey, Head next, Consumer<Lease> work) {
        return Parallel.await(Parallel.start(() -> {
            Optional<Lease> taken = Lease.take(store, root, survey, next, leasePeriod);
            taken.ifPresent(lease -> {
                try (lease) {
                    work.accept(lease);
                }
            });
            return taken.isPresent();
        }));
    }

    /** Undoes what it can, and returns the error that tells the user most. */
    private RuntimeException undoAfter(RuntimeException failure, Lease lease) {
        try {
            lease.advance(Head::undoing);
            undo(lease);
        } catch (SluiceException e) {
            if (lease.isLost()) {
                return e;
            }
            warnLeftOpen(e);
        }
        return failure;
    }

    /** The job has committed, so it fails only if other tools would go on seeing old rows beside the new. */
    private void cleanAfterCommit(Lease lease) {
        List<StoredFile> removes = lease.head().removes();
        boolean oldFilesRemain = !removes.isEmpty();
        try {
            deleteObsolete(lease.head(), removes);
            oldFilesRemain = false;
            lease.advance(Head::idle);
        } catch (SluiceException e) {
            if (oldFilesRemain) {
                throw new SluiceException(
                        e.kind(),
                        "The new files in " + root.folder() + " are published, but other tools also see the old ones"
                                + " until the next run deletes them. " + e.getMessage(),
                        e);
            }
            warnLeftOpen(e);
        }
    }

    private void recover(Survey survey) {
        withLease(survey, survey.head(), lease -> {
            if (lease.head().phase() == Head.Phase.PUBLISHING) {
                lease.advance(completeAdds(lease.head()) ? Head::cleaning : Head::undoing);
            }
            boolean committed = lease.head().phase() == Head.Phase.CLEANING;
            if (committed) {
                deleteObsolete(lease.head(), unchanged(lease.head().removes()));
                lease.advance(Head::idle);
            } else {
                undo(lease);
            }
            LoggerFactory.getLogger(Promoter.class)
                    .warn("{} a promotion that a run left open in {}", committed ? "Finished" : "Undid", root.folder());
        });
    }

    /** Whether every add is in place now. The run that staged them may have deleted them on its way out. */
    private boolean completeAdds(Head head) {
        return !Parallel.map(head.adds(), this::completeAdd).contains(false);
    }

    private boolean completeAdd(StagedFile add) {
        if (store.stat(add.path()).isPresent()) {
            return true;
        }
        Optional<StoredFile> staged = store.stat(add.stored().path());
        staged.ifPresent(file -> store.copy(file, add.path()));
        return staged.isPresent();
    }

    /** Another tool may have written under one of these names while the record lay open. */
    private List<StoredFile> unchanged(List<StoredFile> files) {
        return Parallel.map(
                        files,
                        file -> store.stat(file.path()).filter(now -> now.etag().equals(file.etag())))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private void undo(Lease lease) {
        deleteObsolete(lease.head(), List.of());
        lease.advance(Head::idle);
    }

    /** Deletes these files, the withdrawn ones and the record's staged ones. */
    private void deleteObsolete(Head head, List<StoredFile> removes) {
        List<String> paths = new ArrayList<>(head.withdrawn());
        removes.forEach(file -> paths.add(file.path()));
        head.adds().forEach(add -> paths.add(add.stored().path()));
        store.delete(paths);
    }

    private void warnLeftOpen(SluiceException cause) {
        LoggerFactory.getLogger(Promoter.class)
                .warn("The next run that writes to {} will close its record: {}", root.folder(), cause.getMessage());
    }

    private void pause() {
        checkPatience();
        try {
            Thread.sleep(leasePeriod.dividedBy(POLLS_PER_PERIOD));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SluiceException(ErrorKind.STOPPED, "Stopped while waiting to publish to " + root.folder(), e);
        }
    }

    private void checkPatience() {
        if (System.nanoTime() - startNanos > leasePeriod.toNanos() * PATIENCE) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN, "Other runs kept the lease on " + root.folder() + "; run the job again later");
        }
    }
}
