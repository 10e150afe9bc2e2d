package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.parquet.codec.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Walks the pages of a chunk, checking and decompressing those that are wanted. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
final class PageReader implements AutoCloseable {
    /** A data page's parts. The levels are null for a required column. */
    record DataPage(int rows, Encoding encoding, @Nullable PageBytes levels, PageBytes values) {}

    private final ColumnFormat format;
    private final ReusedBuffer joined;
    private final ReusedBuffer content;

    PageReader(ColumnFormat format, MemoryAccount memory) {
        this.format = format;
        joined = new ReusedBuffer(memory);
        content = new ReusedBuffer(memory);
    }

    static PageHeader readHeader(ChunkBytes chunk) {
        Corrupt.unless(!chunk.isAtEnd(), "the column has fewer values than its row group has rows");
        PageHeader header = Thrift.read(
                new PageHeader(), chunk, Thrift.MAX_PAGE_HEADER_BYTES, () -> Corrupt.page("its header cannot be read"));
        Corrupt.unless(
                switch (header.getType()) {
                            case DATA_PAGE -> header.isSetData_page_header();
                            case DATA_PAGE_V2 -> header.isSetData_page_header_v2();
                            case DICTIONARY_PAGE -> header.isSetDictionary_page_header();
                            case INDEX_PAGE -> true;
                        }
                        && rows(header) >= 0,
                "its header is incomplete");
        return header;
    }

    /** Zero for anything but a data page. */
    static int rows(PageHeader header) {
        return switch (header.getType()) {
            case DATA_PAGE -> header.getData_page_header().getNum_values();
            case DATA_PAGE_V2 -> header.getData_page_header_v2().getNum_values();
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
    }

    /** The result is valid until the next page is read. */
    PageBytes readWhole(PageHeader header, ChunkBytes chunk, Codec codec) {
        return decompress(stored(header, chunk), header.getUncompressed_page_size(), codec);
    }

    DataPage readData(PageHeader header, ChunkBytes chunk, Codec codec) {
        if (header.getType() == PageType.DATA_PAGE_V2) {
            return readVersion2(header, chunk, codec);
        }
        PageBytes page = readWhole(header, chunk, codec);
        Encoding levelEncoding = header.getData_page_header().getDefinition_level_encoding();
        if (format.optional() && levelEncoding != Encoding.RLE) {
            throw SluiceException.data("definition levels in the encoding " + levelEncoding + " are not supported");
        }
        PageBytes levels = format.optional() ? page.slice(page.readInt()) : null;
        return new DataPage(rows(header), header.getData_page_header().getEncoding(), levels, page);
    }

    /** The levels come first and are never compressed. They are copied behind the values, to last as long. */
    private DataPage readVersion2(PageHeader header, ChunkBytes chunk, Codec codec) {
        DataPageHeaderV2 details = header.getData_page_header_v2();
        ByteBuffer stored = stored(header, chunk);
        int repetitionBytes = details.getRepetition_levels_byte_length();
        int levelBytes = details.getDefinition_levels_byte_length();
        int size = header.getUncompressed_page_size();
        Corrupt.unless(
                repetitionBytes >= 0
                        && levelBytes >= 0
                        && (long) repetitionBytes + levelBytes <= Math.min(size, stored.remaining()),
                "its levels are longer than it is");
        int valueBytes = size - repetitionBytes - levelBytes;
        byte[] data = content.ofLength(size).data;
        stored.position(stored.position() + repetitionBytes).get(data, valueBytes, levelBytes);
        PageBytes values = decompress(stored, valueBytes, details.isIs_compressed() ? codec : Codec.UNCOMPRESSED);
        PageBytes levels = format.optional() ? new PageBytes(data, valueBytes, valueBytes + levelBytes) : null;
        return new DataPage(rows(header), details.getEncoding(), levels, values);
    }

    private ByteBuffer stored(PageHeader header, ChunkBytes chunk) {
        ByteBuffer stored = chunk.contiguous(header.getCompressed_page_size(), joined);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored.duplicate());
            Corrupt.unless((int) checksum.getValue() == header.getCrc(), "its checksum does not match");
        }
        return stored;
    }

    private PageBytes decompress(ByteBuffer stored, int length, Codec codec) {
        PageBytes page = content.ofLength(length);
        try {
            if (length > 0) {
                codec.decompress(
                        stored.array(),
                        stored.arrayOffset() + stored.position(),
                        stored.remaining(),
                        page.data,
                        length);
            }
        } catch (IOException e) {
            throw Corrupt.page("it does not decompress as " + codec + ": " + e.getMessage());
        }
        return page;
    }

    @Override
    public void close() {
        joined.close();
        content.close();
    }
}
