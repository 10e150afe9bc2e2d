package dev.sluice.parquet.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.output.ByteSink;
import dev.sluice.store.OutputFile;
import dev.sluice.store.StoredFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Puts row groups together as one file, with its footer. One thread uses it at a time. */
final class ParquetFileWriter {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    /** parquet-java ignores the bounds of strings unless this has the form "name version number". */
    private static final String CREATED_BY = "sluice version "
            + requireNonNullElse(ParquetFileWriter.class.getPackage().getImplementationVersion(), "0.0.0");

    /** About what a column chunk's metadata takes on the heap until the footer is written. */
    private static final long CHUNK_METADATA_BYTES = 640;

    private final WriteOptions options;
    private final List<ParquetColumn> columns;
    private final OutputFile file;
    private final MemoryAccount memory;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private long position = MAGIC.length;

    ParquetFileWriter(WriteOptions options, OutputFile file, MemoryAccount memory) {
        this.options = options;
        columns = options.schema().columns();
        this.file = file;
        this.memory = memory;
        file.write(MAGIC, 0, MAGIC.length);
    }

    void append(EncodedRowGroup group, List<SortingColumn> order) {
        memory.reserve(columns.size() * CHUNK_METADATA_BYTES);
        rowGroups.add(group.moveTo(file, position).setSorting_columns(order.isEmpty() ? null : order));
        position += group.size();
    }

    /** Without the footer. */
    long size() {
        return position;
    }

    int rowGroupCount() {
        return rowGroups.size();
    }

    CompletableFuture<StoredFile> finish(FooterListener listener) {
        try (ByteSink tail = new ByteSink(memory)) {
            FileMetaData footer = footer();
            Util.writeFileMetaData(withoutBoundsBesideNaN(footer), tail);
            int footerBytes = tail.size();
            tail.writeInt(footerBytes);
            tail.write(MAGIC);
            file.write(tail.bytes(), 0, tail.size());
            listener.finished(file, position + tail.size(), footer, footerBytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        memory.release(rowGroups.size() * CHUNK_METADATA_BYTES * columns.size());
        rowGroups.clear();
        return file.finish();
    }

    /** Bounds may not be NaN, and bounds that leave it out make readers skip rows that match. */
    private static FileMetaData withoutBoundsBesideNaN(FileMetaData footer) {
        if (chunksWithNaN(footer).isEmpty()) {
            return footer;
        }
        FileMetaData copy = footer.deepCopy();
        for (ColumnMetaData chunk : chunksWithNaN(copy)) {
            chunk.setStatistics(new Statistics()
                    .setNull_count(requireNonNull(chunk.getStatistics()).getNull_count()));
        }
        return copy;
    }

    @SuppressWarnings("NullAway") // Every chunk that is written here has statistics.
    private static List<ColumnMetaData> chunksWithNaN(FileMetaData footer) {
        return footer.getRow_groups().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(ColumnChunk::getMeta_data)
                .filter(chunk -> chunk.getStatistics().getNan_count() > 0)
                .toList();
    }

    private FileMetaData footer() {
        long rows = 0;
        for (RowGroup group : rowGroups) {
            rows += group.getNum_rows();
        }
        FileMetaData footer =
                new FileMetaData(options.version(), options.schema().elements(), rows, rowGroups);
        columns.forEach(_ -> footer.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        options.metadata().forEach(footer::addToKey_value_metadata);
        return footer.setCreated_by(CREATED_BY);
    }
}
