package dev.sluice.publish;

import dev.sluice.dataset.StagedFile;
import dev.sluice.store.StoredFile;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a commit did to one destination.
 *
 * @param rows all that its COPYs wrote
 * @param skipped whether an earlier try of the same run had committed there, so that this one did nothing
 * @param inLake null unless it is a lake or a lake's table
 */
public record Published(
        String destination,
        long rows,
        List<File> added,
        List<File> removed,
        boolean skipped,
        @Nullable InLake inLake) {
    /** The snapshot that was committed, and how many rows it deleted. An update deletes a row and adds one. */
    public record InLake(long snapshot, long rowsDeleted) {}

    public Published(String destination, long rows, List<File> added, List<File> removed, boolean skipped) {
        this(destination, rows, added, removed, skipped, null);
    }
    /** A data file, at its canonical path. */
    public record File(String path, long bytes) {}

    static Published of(FinishedCopy copy, List<StagedFile> adds, List<StoredFile> removes) {
        List<File> added = adds.stream()
                .map(add -> new File(add.path(), add.stored().size()))
                .toList();
        return new Published(copy.destination().written(), copy.rows(), added, filesOf(removes), false);
    }

    static Published skipped(Destination destination) {
        return skipped(destination.written());
    }

    /** Of something in a lake that has changed, but not in its rows. */
    public static Published ofDefinition(String name, long snapshot) {
        return new Published(name, 0, List.of(), List.of(), false, new InLake(snapshot, 0));
    }

    public static Published skipped(String destination) {
        return new Published(destination, 0, List.of(), List.of(), true);
    }

    public static List<File> filesOf(List<StoredFile> files) {
        return files.stream().map(file -> new File(file.path(), file.size())).toList();
    }

    public static long bytesOf(List<File> files) {
        return files.stream().mapToLong(File::bytes).sum();
    }

    Published plus(Published other) {
        return new Published(
                destination,
                rows + other.rows,
                Stream.concat(added.stream(), other.added.stream()).toList(),
                Stream.concat(removed.stream(), other.removed.stream()).toList(),
                skipped && other.skipped,
                other.inLake);
    }
}
