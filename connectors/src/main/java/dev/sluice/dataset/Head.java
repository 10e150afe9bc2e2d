package dev.sluice.dataset;

import dev.sluice.store.StoredFile;
import java.util.ArrayList;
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
 * @param adds the open record's new files
 * @param removes the open record's old files
 * @param withdrawn the adds of undone promotions, which a request that lands late could still bring back
 */
public record Head(
        Phase phase,
        long sequence,
        long commits,
        String nonce,
        List<StagedFile> adds,
        List<StoredFile> removes,
        List<String> withdrawn) {
    /** What a dataset without a head amounts to. */
    public static final Head ABSENT = new Head(Phase.IDLE, 0, 0, "", List.of(), List.of(), List.of());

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

    public Head publishing(List<StagedFile> newFiles, List<StoredFile> oldFiles) {
        return new Head(Phase.PUBLISHING, sequence + 1, commits, nonce, newFiles, oldFiles, withdrawn);
    }

    public Head cleaning() {
        return new Head(Phase.CLEANING, sequence + 1, commits + 1, nonce, adds, removes, withdrawn);
    }

    public Head undoing() {
        List<String> all = new ArrayList<>(withdrawn);
        adds.forEach(add -> all.add(add.path()));
        return new Head(Phase.UNDOING, sequence + 1, commits, nonce, adds, removes, all);
    }

    /** Closes the record. Cleaning has deleted the withdrawn files once more, so they are forgotten then. */
    public Head idle() {
        List<String> kept = phase == Phase.CLEANING ? List.of() : withdrawn;
        return new Head(Phase.IDLE, sequence + 1, commits, nonce, List.of(), List.of(), kept);
    }

    public Head withNonce(String newNonce) {
        return new Head(phase, sequence, commits, newNonce, adds, removes, withdrawn);
    }

    /** Tells which listed files are not part of the dataset. */
    public Predicate<StoredFile> hidden() {
        Set<String> paths = new HashSet<>(withdrawn);
        // Other writers reuse their names, so a remove means one version.
        Map<String, String> removedEtags = new HashMap<>();
        if (phase == Phase.CLEANING) {
            removes.forEach(file -> removedEtags.put(file.path(), file.etag()));
        } else {
            adds.forEach(add -> paths.add(add.path()));
        }
        return file -> paths.contains(file.path()) || file.etag().equals(removedEtags.get(file.path()));
    }
}
