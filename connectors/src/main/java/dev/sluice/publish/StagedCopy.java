package dev.sluice.publish;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.output.OutputFiles;
import dev.sluice.output.WorkFolder;
import dev.sluice.store.OutputFile;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The files of one COPY, from their first byte until the transaction ends. */
final class StagedCopy implements OutputFiles {
    private final Store store;
    private final Destination destination;
    private final String id;
    private final boolean allowEmpty;
    private final MemoryPool memory;
    private final Preflight preflight;
    private final Owner owner;
    private final AtomicInteger fileCount = new AtomicInteger();
    private final Map<String, Integer> fileCountsByFolder = new ConcurrentHashMap<>();
    /** By staged path: the files whose last byte is written, and which may be in the store. */
    private final Map<String, CompletableFuture<StagedFile>> uploads = new ConcurrentHashMap<>();

    private volatile @Nullable Marker marker;
    private volatile boolean finished;

    /** The transaction, as one of its COPYs sees it. */
    interface Owner {
        /** The marker in the destination's control folder, which the first call starts to write. */
        Marker marker();

        void add(FinishedCopy copy);
    }

    StagedCopy(
            Store store,
            Destination destination,
            String id,
            boolean allowEmpty,
            MemoryPool memory,
            Preflight preflight,
            Owner owner) {
        this.store = store;
        this.destination = destination;
        this.id = id;
        this.allowEmpty = allowEmpty;
        this.memory = memory;
        this.preflight = preflight;
        this.owner = owner;
    }

    @Override
    public String description() {
        return destination.written();
    }

    @Override
    public void start(Consumer<Throwable> stop) {
        if (marker != null) {
            return;
        }
        Marker started = owner.marker();
        marker = started;
        preflight.startWriting(started, Ids.attemptOfCopy(id), stop);
    }

    @Override
    public boolean isFolder() {
        return destination.isFolder();
    }

    private String nextPath(List<Value> partition) {
        int index = fileCountsByFolder.merge(destination.layout().folderOf(partition), 1, Integer::sum) - 1;
        return destination.newPath(partition, index, id);
    }

    private String nextStagedPath() {
        requireNonNull(marker).awaitWritten();
        return destination.root().controlFolder() + id + "-" + fileCount.getAndIncrement() + ".staged";
    }

    @Override
    public WorkFolder workFolder() {
        return requireNonNull(marker).guard(destination.root().controlFolder() + id + WorkFolder.SUFFIX);
    }

    @Override
    public void adopt(List<Value> partition, StoredFile file) {
        String path = nextPath(partition);
        String stagedPath = nextStagedPath();
        CompletableFuture<StagedFile> copy = Parallel.start(() -> new StagedFile(path, store.copy(file, stagedPath)));
        uploads.put(stagedPath, copy);
        Parallel.await(copy);
    }

    @Override
    public OutputFile create(List<Value> partition) {
        String path = nextPath(partition);
        String stagedPath = nextStagedPath();
        OutputFile file = store.create(stagedPath, memory);
        return new OutputFile() {
            @Override
            public void write(byte[] bytes, int start, int length) {
                file.write(bytes, start, length);
            }

            @Override
            public CompletableFuture<StoredFile> finish() {
                CompletableFuture<StagedFile> upload = file.finish().thenApply(stored -> new StagedFile(path, stored));
                uploads.put(stagedPath, upload);
                return upload.thenApply(StagedFile::stored);
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    @Override
    public void finish(long rows) {
        if (rows == 0 && !allowEmpty) {
            throw new SluiceException(
                    ErrorKind.CHECK,
                    "The COPY to '" + destination.written() + "' has no rows. Add ALLOW_EMPTY if that can be right");
        }
        List<StagedFile> adds = uploads.values().stream().map(Parallel::await).toList();
        owner.add(new FinishedCopy(destination, adds, rows, preflight.await(), requireNonNull(marker)));
        finished = true;
    }

    @Override
    public void close() {
        if (!finished) {
            Leftovers.delete(store, takeStagedPaths());
        }
    }

    /** Hands over the duty to delete the staged files, once no request is under way that could still make one. */
    List<String> takeStagedPaths() {
        preflight.abandon();
        List<String> paths = List.copyOf(uploads.keySet());
        paths.forEach(path -> Parallel.settle(requireNonNull(uploads.remove(path))));
        return paths;
    }
}
