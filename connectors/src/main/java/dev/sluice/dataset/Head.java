package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The state of a dataset's publishing. It is changed only by a conditional write, and never deleted.
 *
 * @param sequence counts the changes of phase; renewing the lease leaves it alone
 * @param commits counts the promotions that committed, so it names the version that readers see
 * @param nonce differs in every write, so that a writer who lost a reply can tell whether it won
 * @param change the open record
 */
public record Head(Phase phase, long sequence, long commits, String nonce, Change change, History history) {
    /** What a dataset without a head amounts to. */
    public static final Head ABSENT = new Head(Phase.IDLE, 0, 0, "", Change.NONE, History.NONE);

    /** In every phase but {@code IDLE} the record is open, and whoever wrote the head holds the lease. */
    public enum Phase {
        IDLE,
        /** The adds are being put in place. */
        PUBLISHING,
        /** Committed; the removes are being deleted. */
        CLEANING,
        /** Given up; the adds are being deleted. */
        UNDOING
    }

    public Head publishing(Change record) {
        return new Head(Phase.PUBLISHING, sequence + 1, commits, nonce, record, history.opening(sequence + 1, record));
    }

    /** {@code extraRuns} is how many more runs than usual are to be remembered. */
    public Head cleaning(int extraRuns) {
        return new Head(
                Phase.CLEANING, sequence + 1, commits + 1, nonce, change, history.committing(change, extraRuns));
    }

    /** Leaves word for the committed record's own run, which may only be paused. */
    public Head adopted() {
        return new Head(phase, sequence, commits, nonce, change, history.adopting(change.attempt()));
    }

    public Head undoing(List<String> withdrawn) {
        return new Head(Phase.UNDOING, sequence + 1, commits, nonce, change, history.withdrawing(withdrawn));
    }

    /** Closes the record. The withdrawn files have just been deleted once more, so old ones can be forgotten. */
    public Head idle() {
        return new Head(Phase.IDLE, sequence + 1, commits, nonce, Change.NONE, history.withoutExpired());
    }

    public Head withNonce(String newNonce) {
        return new Head(phase, sequence, commits, newNonce, change, history);
    }

    /**
     * The folders in or below which files may have come or gone, or been hidden or shown, since an earlier head. If that
     * is not known, one that every path starts with.
     */
    public List<String> foldersChangedSince(Head earlier) {
        if (sequence == earlier.sequence) {
            return List.of();
        }
        boolean isTraceable = sequence > earlier.sequence
                && history.withdrawn()
                        .keySet()
                        .equals(earlier.history.withdrawn().keySet());
        return isTraceable ? history.trail().foldersSince(earlier) : List.of(Trail.ANYWHERE);
    }

    /** Tells which listed files are not part of the dataset. */
    public Predicate<StoredFile> hidden() {
        Set<String> paths = new HashSet<>(history.withdrawn().keySet());
        // Other writers reuse their names, so a remove means one version.
        Map<String, String> removedEtags = new HashMap<>();
        if (phase == Phase.CLEANING) {
            change.removes().forEach(file -> removedEtags.put(file.path(), file.etag()));
        } else {
            change.adds().forEach(add -> paths.add(add.path()));
        }
        return file -> paths.contains(file.path()) || file.etag().equals(removedEtags.get(file.path()));
    }
}
