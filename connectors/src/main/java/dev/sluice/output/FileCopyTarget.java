package dev.sluice.output;

import dev.sluice.error.Futures;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.store.OutputFile;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Value;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/** A target that writes files. It sees that each of them arrives, or is abandoned; a subclass decides their bytes. */
public abstract class FileCopyTarget implements CopyTarget {
    protected final MemoryAccount memory;

    private final OutputLayout layout;
    private final OutputFiles files;
    private final Set<OutputFile> unfinished = ConcurrentHashMap.newKeySet();
    private final Collection<CompletableFuture<StoredFile>> arrivals = new ConcurrentLinkedDeque<>();

    /** Takes over {@code files}, and closes it with itself. */
    protected FileCopyTarget(String format, OutputLayout layout, OutputFiles files, Resources resources) {
        this.layout = layout;
        this.files = files;
        memory = resources.memory().open("the " + format + " writer for " + files.description());
    }

    @Override
    public final String description() {
        return files.description();
    }

    @Override
    public final List<Integer> partitionColumns() {
        return layout.partitionColumns();
    }

    @Override
    public final List<Integer> writtenColumns() {
        return layout.writtenColumns();
    }

    @Override
    public final void start(Consumer<Throwable> stop) {
        files.start(stop);
    }

    /** For another engine, whose files may take the place of those that this target would write. */
    public final OutputFiles files() {
        return files;
    }

    protected final OutputFile createFile(List<Value> key) {
        OutputFile file = files.create(key);
        unfinished.add(file);
        return file;
    }

    /** Whether a file of this size should take no more rows. */
    protected final boolean isFull(long bytes) {
        return files.isFolder() && bytes >= layout.fileBytes();
    }

    /** Takes what {@link OutputFile#finish} gave. */
    protected final void noteFinished(OutputFile file, CompletableFuture<StoredFile> arrival) {
        arrivals.add(arrival);
        unfinished.remove(file);
    }

    /** Lets go of whatever refers to arrays of {@link #memory}, which is about to be closed. */
    protected abstract void dropEncoders();

    @Override
    public final void finish(long rows) {
        if (rows == 0 && partitionColumns().isEmpty()) {
            open(List.of()).finish();
        }
        freeMemory();
        arrivals.forEach(Futures::await);
        files.finish(rows);
    }

    @Override
    public final void close() {
        try (files) {
            freeMemory();
            unfinished.forEach(OutputFile::close);
            unfinished.clear();
        }
    }

    private void freeMemory() {
        dropEncoders();
        memory.close();
    }
}
