package dev.sluice.report;

import dev.sluice.publish.Published;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run did to one destination. A backfill's lists of files may be shorter than its counts. */
public record Output(
        String destination,
        long rows,
        long files,
        long bytes,
        long filesRemoved,
        boolean skipped,
        List<Published.File> added,
        List<Published.File> removed,
        Published.@Nullable InLake inLake) {
    static Output of(Published published) {
        return new Output(
                published.destination(),
                published.rows(),
                published.added().size(),
                Published.bytesOf(published.added()),
                published.removed().size(),
                published.skipped(),
                published.added(),
                published.removed(),
                published.inLake());
    }

    Output plus(Output other) {
        return new Output(
                destination,
                rows + other.rows,
                files + other.files,
                bytes + other.bytes,
                filesRemoved + other.filesRemoved,
                skipped && other.skipped,
                Stream.concat(added.stream(), other.added.stream()).toList(),
                Stream.concat(removed.stream(), other.removed.stream()).toList(),
                inLake == null || other.inLake == null
                        ? (inLake == null ? other.inLake : inLake)
                        : new Published.InLake(
                                other.inLake.snapshot(), inLake.rowsDeleted() + other.inLake.rowsDeleted()));
    }

    /** For dry runs, each of which could replace the same files. */
    Output or(Output other) {
        List<Published.File> either = Stream.concat(removed.stream(), other.removed.stream())
                .distinct()
                .toList();
        return new Output(destination, 0, 0, 0, either.size(), skipped && other.skipped, List.of(), either, inLake);
    }

    Output withoutLists() {
        return new Output(destination, rows, files, bytes, filesRemoved, skipped, List.of(), List.of(), inLake);
    }
}
