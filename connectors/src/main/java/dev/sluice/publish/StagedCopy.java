package dev.sluice.publish;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.StagedFile;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.parquet.write.OutputFiles;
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

/** The files of one COPY, from their first byte until the transaction ends. */
final class StagedCopy implements OutputFiles {
    private final Store store;
    private final Destination destination;
    private final String id;
    private final boolean allowEmpty;
    private final MemoryPool memory;
    private final Preflight preflight;
    private final Consumer<FinishedCopy> onFinish;
    private final AtomicInteger fileCount = new AtomicInteger();
    /** By staged path: the files whose last byte is written, and which may be in the store. */
    private final Map<String, CompletableFuture<StagedFile>> uploads = new ConcurrentHashMap<>();

    private volatile boolean finished;

    StagedCopy(
            Store store,
            Destination destination,
            String id,
            boolean allowEmpty,
            MemoryPool memory,
            Preflight preflight,
            Consumer<FinishedCopy> onFinish) {
        this.store = store;
        this.destination = destination;
        this.id = id;
        this.allowEmpty = allowEmpty;
        this.memory = memory;
        this.preflight = preflight;
        this.onFinish = onFinish;
    }

    @Override
    public String description() {
        return destination.written();
    }

    @Override
    public void start(Consumer<Throwable> stop) {
        preflight.probeWriting(destination.controlFolder() + id + ".probe", memory, stop);
    }

    @Override
    public OutputFile create(List<Value> partition) {
        String path = destination.newPath(partition, id);
        String stagedPath = destination.controlFolder() + id + "-" + fileCount.getAndIncrement() + ".staged";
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
        Preflight.Findings findings = preflight.await();
        if (rows == 0 && !allowEmpty) {
            throw new SluiceException(
                    ErrorKind.CHECK,
                    "The COPY to '" + destination.written() + "' has no rows. Add ALLOW_EMPTY if that can be right");
        }
        List<StagedFile> adds = uploads.values().stream().map(Parallel::await).toList();
        onFinish.accept(new FinishedCopy(destination, adds, rows, findings));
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
        preflight.settle();
        List<String> paths = List.copyOf(uploads.keySet());
        paths.forEach(path -> Parallel.settle(requireNonNull(uploads.remove(path))));
        return paths;
    }
}
