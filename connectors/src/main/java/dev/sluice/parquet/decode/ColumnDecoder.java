package dev.sluice.parquet.decode;

import static java.util.Objects.requireNonNull;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.parquet.codec.Codec;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads one column, chunk after chunk, on one thread. Pages that no wanted row lies in are not decompressed. */
public final class ColumnDecoder implements AutoCloseable {
    private final ColumnFormat format;
    private final PageReader pages;
    private final PageDecoder page;
    private final Selector selector = new Selector();
    private @Nullable PieceJoiner joiner;

    private @Nullable ChunkBytes chunk;
    private Codec codec = Codec.UNCOMPRESSED;
    private long nextRow;

    public ColumnDecoder(ColumnFormat format, MemoryAccount memory) {
        this.format = format;
        pages = new PageReader(format, memory);
        page = new PageDecoder(format, memory);
    }

    public ColumnFormat format() {
        return format;
    }

    public void startChunk(ChunkBytes bytes, Codec chunkCodec) {
        chunk = bytes;
        codec = chunkCodec;
        nextRow = 0;
        page.startChunk();
    }

    /**
     * Reads some rows of the batch that starts at {@code firstRow} of the chunk. Batches must come in order, but any may
     * be left out. The result is valid until the next call.
     */
    public Vector read(long firstRow, int length, int[] rows, int count) {
        moveTo(firstRow);
        nextRow += length;
        if (page.rowsLeft() >= length) {
            return page.read(length, rows, count);
        }
        if (joiner == null) {
            joiner = new PieceJoiner(format.type());
        }
        joiner.reset();
        for (int done = 0, piece; done < length; done += piece) {
            if (page.rowsLeft() == 0) {
                nextPage(0);
            }
            piece = Math.min(page.rowsLeft(), length - done);
            joiner.add(page.read(piece, Rows.ALL, piece), piece);
        }
        return count == length ? joiner.result() : selector.select(joiner.result(), rows, count);
    }

    /** Leaves the row as the next of an open page. */
    private void moveTo(long row) {
        long gap = row - nextRow;
        nextRow = row;
        if (gap >= page.rowsLeft()) {
            gap = nextPage(gap - page.rowsLeft());
        }
        for (; gap > 0; gap -= Batch.MAX_ROWS) {
            page.skip((int) Math.min(gap, Batch.MAX_ROWS));
        }
    }

    /** Opens the page that holds the row after {@code skipped} more, and tells how many of its own come before it. */
    private long nextPage(long skipped) {
        ChunkBytes bytes = requireNonNull(chunk);
        for (long left = skipped; ; ) {
            PageHeader header = PageReader.readHeader(bytes);
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                Corrupt.unless(!page.hasDictionary(), "its column has a second dictionary");
                page.setDictionary(new ChunkDictionary(
                        format,
                        pages.readWhole(header, bytes, codec),
                        requireNonNull(header.getDictionary_page_header()).getNum_values()));
            } else if (PageReader.rows(header) <= left) {
                bytes.discard(header.getCompressed_page_size());
                left -= PageReader.rows(header);
            } else {
                page.startPage(pages.readData(header, bytes, codec));
                return left;
            }
        }
    }

    @Override
    public void close() {
        pages.close();
        page.close();
    }
}
