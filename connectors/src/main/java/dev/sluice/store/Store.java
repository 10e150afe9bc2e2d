package dev.sluice.store;

import dev.sluice.memory.MemoryPool;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Files by path. Methods block, may be called from many threads, retry what is worth retrying, and then throw a
 * {@code SluiceException} that names the path.
 */
public interface Store extends AutoCloseable {
    /** Whether a request at this path has a latency worth hiding and a price worth avoiding. */
    boolean isRemote(String path);

    /**
     * Lists what starts with {@code prefix}, which need not end at a folder. A missing folder is empty.
     *
     * @param after only paths that sort after this one; empty for all
     */
    Listing list(String prefix, boolean recursive, String after);

    /** Goes through all files beneath a folder, each with the time at which it was last written. */
    default void forEachFile(String folder, BiConsumer<StoredFile, Instant> consumer) {
        Listing page;
        String after = "";
        do {
            page = list(folder, true, after);
            for (StoredFile file : page.files()) {
                after = file.path();
                consumer.accept(file, page.modified().apply(file));
            }
        } while (page.truncated() && !page.files().isEmpty());
    }

    Optional<StoredFile> stat(String path);

    /** Reads exactly these bytes of exactly this version. A file that changed or vanished is a TRY_AGAIN error. */
    void read(StoredFile file, long position, byte[] into, int start, int length);

    /** Starts a file that replaces any at this path in one step, making local parent folders. */
    OutputFile create(String path, MemoryPool memory);

    /** Reads a small file whole. */
    Optional<Content> get(String path);

    /** A small file's bytes with their version. */
    @SuppressWarnings("ArrayRecordComponent") // The array is the caller's own.
    record Content(byte[] bytes, String etag) {}

    /**
     * Writes a small file if its version is {@code expectedEtag} or, when that is null, if it does not exist.
     *
     * @return the new version; empty if the condition was false, which a write whose reply was lost can also report
     */
    Optional<String> swap(String path, @Nullable String expectedEtag, byte[] content);

    /** Makes a file's content appear at another path in one step, without moving it through this process. */
    StoredFile copy(StoredFile from, String to);

    /**
     * Like {@link #copy}, if the version at {@code to} is {@code expectedEtag} or, when that is null, if there is none.
     *
     * @return whether the condition was true
     */
    boolean copyIf(StoredFile from, String to, @Nullable String expectedEtag);

    /** Empty where a copy is quick anyway, so that there is nothing to prepare. */
    default Optional<Uploader> uploader(String path) {
        return Optional.empty();
    }

    /** Frees, as far as the store can find them, the parts of files with this prefix that a dead process was writing. */
    void discardUnfinished(String prefix);

    /** Deletes all of these, or throws. A missing file counts as deleted. */
    void delete(List<String> paths);

    @Override
    void close();
}
