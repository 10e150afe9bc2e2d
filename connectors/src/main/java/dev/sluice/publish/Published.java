package dev.sluice.publish;

import dev.sluice.dataset.StagedFile;
import dev.sluice.store.StoredFile;
import java.util.List;

/** What a commit did to one destination. {@code rows} counts all that its COPYs wrote. */
public record Published(String destination, long rows, long files, long bytes, long filesRemoved, long bytesRemoved) {
    static Published of(FinishedCopy copy, List<StagedFile> adds, List<StoredFile> removes) {
        return new Published(
                copy.destination().written(),
                copy.rows(),
                adds.size(),
                adds.stream().mapToLong(add -> add.stored().size()).sum(),
                removes.size(),
                removes.stream().mapToLong(StoredFile::size).sum());
    }

    Published plus(Published other) {
        return new Published(
                destination,
                rows + other.rows,
                files + other.files,
                bytes + other.bytes,
                filesRemoved + other.filesRemoved,
                bytesRemoved + other.bytesRemoved);
    }
}
