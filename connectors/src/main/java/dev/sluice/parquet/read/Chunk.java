package dev.sluice.parquet.read;

import dev.sluice.parquet.codec.Codec;
import dev.sluice.parquet.decode.ColumnFormat;
import java.util.List;

/** One column of one row group: where its pages lie, how to decode them, and the segments that will hold them. */
record Chunk(
        int rowGroup,
        long start,
        long end,
        long uncompressedBytes,
        Codec codec,
        ColumnFormat format,
        List<Segment> segments) {
    long length() {
        return end - start;
    }
}
