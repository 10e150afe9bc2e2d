package dev.sluice.parquet.write;

import dev.sluice.output.FileCopyTarget;
import dev.sluice.output.OutputFiles;
import dev.sluice.spi.Resources;
import dev.sluice.store.OutputFile;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.parquet.format.SortingColumn;

/** Writes each partition of a COPY as Parquet files of about one size, and each run of rows as one row group. */
public final class ParquetCopyTarget extends FileCopyTarget {

    private final WriteOptions options;
    private final FooterListener listener;

    private final Deque<ChunkEncoder> idleEncoders = new ConcurrentLinkedDeque<>();

    private final List<SortingColumn> sortOrder = new ArrayList<>();

    /** Takes over {@code files}, and closes it with itself. */
    public ParquetCopyTarget(WriteOptions options, OutputFiles files, Resources resources) {
        this(options, files, resources, (_, _, _, _) -> {});
    }

    public ParquetCopyTarget(WriteOptions options, OutputFiles files, Resources resources, FooterListener listener) {
        super("Parquet", options.layout(), files, resources);
        this.listener = listener;
        this.options = options;
    }

    @Override
    public int runRows() {
        return options.rowGroupRows();
    }

    @Override
    public long runBytes() {
        return options.rowGroupBytes();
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
            List<ParquetColumn> columns = options.schema().columns();
            int leaf = columns.stream().map(ParquetColumn::source).toList().indexOf(place);
            if (!columns.get(leaf).steps().isEmpty()
                    || !StoredTypes.keepsOrder(columns.get(leaf).field().type())) {
                return;
            }
            sortOrder.add(new SortingColumn(leaf, key.descending(), key.nullsFirst()));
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
            file = createFile(key);
            writer = new ParquetFileWriter(options, file, memory);
        }

        @Override
        public EncodedRun encode(Run run) {
            EncodedRowGroup group = encodeRowGroup(run);
            return () -> {
                if (writer.rowGroupCount() >= options.rowGroupsInFile()
                        || (writer.rowGroupCount() > 0 && isFull(writer.size()))) {
                    finish();
                    startFile();
                }
                writer.append(group, sortOrder);
            };
        }

        @Override
        public void finish() {
            noteFinished(file, writer.finish(listener));
        }
    }

    private EncodedRowGroup encodeRowGroup(Run run) {
        ChunkEncoder idle = idleEncoders.pollFirst();
        ChunkEncoder encoder = idle == null ? new ChunkEncoder(options, memory) : idle;
        EncodedRowGroup group = new EncodedRowGroup(run.rows(), memory);
        for (ParquetColumn column : options.schema().columns()) {
            encoder.encode(column, run, group);
        }
        idleEncoders.addFirst(encoder);
        return group;
    }

    @Override
    protected void dropEncoders() {
        idleEncoders.clear();
    }
}
