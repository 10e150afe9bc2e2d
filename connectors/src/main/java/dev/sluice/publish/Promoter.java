package dev.sluice.publish;

import dev.sluice.dataset.Change;
import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.Head;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.store.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/** Takes one root's head through a promotion, and finishes or undoes one that a dead run left open. */
final class Promoter {
    /** A wait of less than this fraction of a lease period is not worth a line in the log. */
    private static final int QUIET_WAIT_DIVISOR = 10;

    private final Store store;
    private final DatasetRoot root;
    private final PublishSettings settings;
    private final Placement placement;
    private final Patience patience;

    Promoter(Store store, DatasetRoot root, PublishSettings settings) {
        this.store = store;
        this.root = root;
        this.settings = settings;
        placement = Placement.of(store, root);
        patience = new Patience(root, settings);
    }

    /** Surveys the dataset once it has no open record. */
    Survey awaitIdle() {
        return await(new Survey(store, root), Survey::isIdle);
    }

    /**
     * Surveys the dataset once the record that is open now, if any, is closed. Another may be open by then: where many runs
     * publish, the head is seldom idle.
     */
    Survey awaitClosed() {
        Survey first = new Survey(store, root);
        String attempt = first.head().change().attempt();
        return await(
                first, now -> now.isIdle() || !now.head().change().attempt().equals(attempt));
    }

    private Survey await(Survey first, Predicate<Survey> isAwaited) {
        Survey firstSight = first;
        boolean told = false;
        while (!isAwaited.test(firstSight)) {
            if (!told && first.isOlderThan(settings.leasePeriod().dividedBy(QUIET_WAIT_DIVISOR))) {
                LoggerFactory.getLogger(Promoter.class).info("Waiting for another run's promotion of {}", root.path());
                told = true;
            }
            patience.pause();
            // The age is taken first, so that a slow reply does not count as silence.
            boolean expired = firstSight.isOlderThan(settings.leasePeriod());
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
     * Publishes the adds and deletes the removes, the staged files and the marker, or throws.
     *
     * @return false if another run got in before the record was written, or took it over
     */
    boolean promote(Survey survey, Change change, Marker marker) {
        patience.check();
        return Lease.hold(store, root, settings, survey, survey.head().publishing(change), lease -> {
            commit(lease, change, marker);
            marker.retire();
            cleanAfterCommit(lease);
        });
    }

    private void commit(Lease lease, Change change, Marker marker) {
        SluiceException failure;
        boolean inDoubt = false;
        try {
            if (placement.place(change)) {
                lease.advance(this::cleaning);
                return;
            }
            failure = Promotion.changed(root.path());
        } catch (SluiceException e) {
            failure = e;
            inDoubt = true;
        }
        try {
            if (lease.settle().phase() == Head.Phase.CLEANING) {
                return;
            }
            if (inDoubt && placement.isIrreversible(change)) {
                abortUploads(change);
                lease.advance(this::cleaning);
                return;
            }
            lease.advance(this::undoing);
        } catch (SluiceException e) {
            throw new SluiceException(
                    failure.kind(),
                    failure.getMessage() + ". The next run that writes to " + root.path() + ", or sluice recover, will"
                            + " publish all of this run's output there or none",
                    failure);
        }
        marker.retire();
        try {
            close(lease, List.of());
        } catch (SluiceException e) {
            warnLeftOpen(e);
        }
        throw failure;
    }

    private Head cleaning(Head head) {
        return head.cleaning(settings.series().size());
    }

    private Head undoing(Head head) {
        return head.undoing(placement.toWithdraw(head.change()));
    }

    /** The job has committed, so it fails only if other tools would go on seeing old rows beside the new. */
    private void cleanAfterCommit(Lease lease) {
        List<StoredFile> removes = placement.toRemove(lease.head().change());
        boolean oldFilesRemain = !removes.isEmpty();
        try {
            deleteObsolete(lease.head(), removes);
            oldFilesRemain = false;
            lease.advance(Head::idle);
        } catch (SluiceException e) {
            if (oldFilesRemain) {
                throw new SluiceException(
                        e.kind(),
                        "The new files in " + root.path() + " are published, but other tools also see the old ones"
                                + " until the next run or sluice recover deletes them. " + e.getMessage(),
                        e);
            }
            warnLeftOpen(e);
        }
    }

    private void recover(Survey survey) {
        Head found = survey.head();
        Head taken = found.phase() == Head.Phase.CLEANING ? found.adopted() : found;
        Lease.hold(store, root, settings, survey, taken, lease -> {
            Change change = found.change();
            if (found.phase() == Head.Phase.PUBLISHING) {
                lease.advance(placement.resume(change) ? head -> cleaning(head).adopted() : this::undoing);
            }
            boolean committed = lease.head().phase() == Head.Phase.CLEANING;
            placement.toWithdraw(change).forEach(this::discardLocalTemporaries);
            close(lease, committed ? unchanged(placement.toRemove(change)) : List.of());
            LoggerFactory.getLogger(Promoter.class)
                    .warn("{} a promotion that a run left open in {}", committed ? "Finished" : "Undid", root.path());
        });
    }

    /** A copy in a local folder passes through a temporary name. On S3 it would take a request a file to find nothing. */
    private void discardLocalTemporaries(String path) {
        if (!store.isRemote(path)) {
            store.discardUnfinished(path);
        }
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

    /** Those that were completed are not affected. */
    private void abortUploads(Change change) {
        List<Upload> uploads = change.adds().stream()
                .map(StagedFile::upload)
                .filter(Objects::nonNull)
                .toList();
        store.uploader(root.path())
                .ifPresent(uploader -> Parallel.forEach(uploads, upload -> uploader.abort(upload.path(), upload.id())));
    }

    /** Aborting comes first, so that no upload can bring back an add that was deleted. */
    private void close(Lease lease, List<StoredFile> removes) {
        abortUploads(lease.head().change());
        deleteObsolete(lease.head(), removes);
        lease.advance(Head::idle);
    }

    /** Deletes these files, the withdrawn ones, and the record's staged ones with their marker. */
    private void deleteObsolete(Head head, List<StoredFile> removes) {
        List<String> paths = new ArrayList<>(head.history().withdrawn().keySet());
        removes.forEach(file -> paths.add(file.path()));
        paths.addAll(Leftovers.of(head.change()));
        paths.add(Marker.pathOf(root, head.change().attempt()));
        store.delete(paths.stream().distinct().toList());
    }

    private void warnLeftOpen(SluiceException cause) {
        LoggerFactory.getLogger(Promoter.class)
                .warn("The next run that writes to {} will close its record: {}", root.path(), cause.getMessage());
    }
}
