package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.ducklake.write.WrittenFiles;
import dev.sluice.error.SluiceException;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs the catalog transaction that makes a snapshot, and then deletes the files that it has no use for. */
public final class Committer {
    private final Lake lake;
    private final WrittenFiles written;

    /** What the last try has sent off to be committed, until it is known not to have been. */
    private Optional<LakeSnapshot> inDoubt = Optional.empty();

    public Committer(Lake lake, WrittenFiles written) {
        this.lake = lake;
        this.written = written;
    }

    /**
     * Gives the new snapshot, unless the work has changed nothing.
     *
     * @param work may be run several times, and throws on a conflict
     * @param newFiles all that the work lists
     */
    public Optional<LakeSnapshot> commit(
            CommitNote note, Collection<LakeFile.Content> newFiles, Consumer<SnapshotWriter> work) {
        try {
            return lake.catalog().write(sql -> {
                if (inDoubt.isPresent()
                        && Snapshots.find(sql, inDoubt.get().id()).equals(inDoubt)) {
                    return inDoubt;
                }
                inDoubt = Optional.empty();
                // Cleaning up takes the same lock after it has found a writer dead.
                written.checkAlive();
                SnapshotWriter out = new SnapshotWriter(sql, lake.header(), Snapshots.latest(sql));
                work.accept(out);
                Optional<LakeSnapshot> made = out.finish(note);
                sql.flush();
                inDoubt = made;
                return made;
            });
        } catch (SluiceException e) {
            throw inDoubt.isEmpty()
                    ? e
                    : new SluiceException(
                            e.kind(),
                            e.getMessage() + ". It is not known whether snapshot "
                                    + inDoubt.get().id()
                                    + " was committed: look at snapshots() before you retry without --run-id",
                            e);
        } finally {
            Set<String> kept = inDoubt.isEmpty()
                    ? Set.of()
                    : newFiles.stream().map(LakeFile.Content::path).collect(Collectors.toSet());
            written.end(kept::contains);
        }
    }
}
