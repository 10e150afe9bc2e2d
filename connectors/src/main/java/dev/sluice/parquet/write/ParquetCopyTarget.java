package dev.sluice.parquet.write;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.store.OutputFile;
import dev.sluice.store.StoredFile;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.parquet.format.SortingColumn;

/** Writes each partition of a COPY as Parquet files of about one size, and each run of rows as one row group. */
public final class ParquetCopyTarget implements CopyTarget {
    /** Keeps row groups of wide rows within what readers expect to hold in memory. */
    private static final long MAX_ROW_GROUP_BYTES = 128 << 20;

    private final WriteOptions options;
    private final OutputFiles files;
    private final MemoryAccount memory;
    private final Deque<ChunkEncoder> idleEncoders = new ConcurrentLinkedDeque<>();
    private final Set<OutputFile> unfinished = ConcurrentHashMap.newKeySet();
    private final Collection<CompletableFuture<StoredFile>> arrivals = new ConcurrentLinkedDeque<>();

    private final List<SortingColumn> sortOrder = new ArrayList<>();

    /** Takes over {@code files}, and closes it with itself. */
    public ParquetCopyTarget(WriteOptions options, OutputFiles files, Resources resources) {
        this.options = options;
        this.files = files;
        memory = resources.memory().open("the Parquet writer for " + files.description());
    }

    @Override
    public String description() {
        return files.description();
    }

    @Override
    public List<Integer> partitionColumns() {
        return options.partitionColumns();
    }

    @Override
    public List<Integer> writtenColumns() {
        return options.writtenColumns();
    }

    @Override
    public int runRows() {
        return options.rowGroupRows();
    }

    @Override
    public long runBytes() {
        return MAX_ROW_GROUP_BYTES;
    }

    @Override
    public void start(Consumer<Throwable> stop) {
        files.start(stop);
    }

    /** Records the keys up to the first whose order Parquet defines otherwise, or not at all. */
    @Override
    public void sortedBy(List<SortedColumn> order) {
        for (SortedColumn key : order) {
            int place = writtenColumns().indexOf(key.column());
            if (place < 0) {
                // A partition key, which has one value in a file.
                continue;
            }
            TypeId type = options.columns().get(place).field().type().id();
            if (type == TypeId.FLOAT || type == TypeId.DOUBLE || type == TypeId.INTERVAL) {
                return;
            }
            sortOrder.add(new SortingColumn(place, key.descending(), key.nullsFirst()));
        }
    }

    @Override
    public Partition open(List<Value> key) {
        return new PartitionFiles(key);
    }

    /** Starts another file only when there are rows for it, so that none is empty. */
    private final class PartitionFiles implements Partition {
        private final List<Value> key;
        private OutputFile file;
        private ParquetFileWriter writer;

        PartitionFiles(List<Value> key) {
            this.key = key;
            startFile();
        }

        private void startFile() {
            file = files.create(key);
            unfinished.add(file);
            writer = new ParquetFileWriter(options.columns(), file, memory);
        }

        @Override
        public EncodedRun encode(Run run) {
            EncodedRowGroup group = encodeRowGroup(run);
            return () -> {
                if (files.isFolder() && !writer.isEmpty() && writer.size() >= options.fileBytes()) {
                    finish();
                    startFile();
                }
                writer.append(group, sortOrder);
            };
        }

        @Override
        public void finish() {
            arrivals.add(writer.finish());
            unfinished.remove(file);
        }
    }

    private EncodedRowGroup encodeRowGroup(Run run) {
        ChunkEncoder idle = idleEncoders.pollFirst();
        ChunkEncoder encoder = idle == null ? new ChunkEncoder(options, memory) : idle;
        EncodedRowGroup group = new EncodedRowGroup(run.rows(), memory);
        for (int i = 0; i < options.columns().size(); i++) {
            encoder.encode(options.columns().get(i), run, i, group);
        }
        idleEncoders.addFirst(encoder);
        return group;
    }

    @Override
    public void finish(long rows) {
        if (rows == 0 && partitionColumns().isEmpty()) {
            open(List.of()).finish();
        }
        freeMemory();
        arrivals.forEach(ParquetCopyTarget::await);
        files.finish(rows);
    }

    private static void await(CompletableFuture<StoredFile> arrival) {
        try {
            arrival.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SluiceException.stopped(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SluiceException failure ? failure : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        try (files) {
            freeMemory();
            unfinished.forEach(OutputFile::close);
            unfinished.clear();
        }
    }

    private void freeMemory() {
        idleEncoders.clear();
        memory.close();
    }
}
