package dev.sluice.parquet.write;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.store.OutputFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** A row group's pages and metadata before it has a place in its file. Until then offsets count from its own start. */
final class EncodedRowGroup {
    @SuppressWarnings("ArrayRecordComponent") // A pooled buffer, never compared.
    private record Page(byte[] buffer, int length) {}

    private final MemoryAccount memory;
    private final int rows;
    private final List<ColumnMetaData> chunks = new ArrayList<>();
    private final List<Page> pages = new ArrayList<>();
    private long size;

    EncodedRowGroup(int rows, MemoryAccount memory) {
        this.rows = rows;
        this.memory = memory;
    }

    long size() {
        return size;
    }

    void beginChunk(ColumnMetaData chunk) {
        chunks.add(chunk.setData_page_offset(size).setTotal_compressed_size(0).setTotal_uncompressed_size(0));
    }

    ColumnMetaData lastChunk() {
        return chunks.getLast();
    }

    /** Takes over a pooled buffer that starts with a page of the last chunk. */
    void addPage(byte[] buffer, int length, int uncompressedLength) {
        pages.add(new Page(buffer, length));
        size += length;
        ColumnMetaData chunk = lastChunk();
        chunk.setTotal_compressed_size(chunk.getTotal_compressed_size() + length);
        chunk.setTotal_uncompressed_size(chunk.getTotal_uncompressed_size() + uncompressedLength);
    }

    /** Writes and frees the pages, and gives the footer's entry for them. */
    RowGroup moveTo(OutputFile file, long position) {
        for (Page page : pages) {
            file.write(page.buffer(), 0, page.length());
            memory.free(page.buffer());
        }
        List<ColumnChunk> columns = new ArrayList<>(chunks.size());
        long uncompressed = 0;
        for (ColumnMetaData chunk : chunks) {
            chunk.setData_page_offset(position + chunk.getData_page_offset());
            if (chunk.isSetDictionary_page_offset()) {
                chunk.setDictionary_page_offset(position + chunk.getDictionary_page_offset());
            }
            uncompressed += chunk.getTotal_uncompressed_size();
            // The format asks for an offset of 0 when the metadata is in the footer alone.
            columns.add(new ColumnChunk(0).setMeta_data(chunk));
        }
        return new RowGroup(columns, uncompressed, rows)
                .setFile_offset(position)
                .setTotal_compressed_size(size);
    }
}
