package dev.sluice.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.dataset.DataFile;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.codec.Codec;
import dev.sluice.parquet.decode.ColumnFormat;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.ColumnBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads a file's footer, and works out which row groups and bytes a scan needs of it. Any thread may use it. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
record FilePlanner(Function<DataFile, Footer> footers, int footerBytes, ColumnMatcher matcher, BoundsFilter bounds) {
    FilePlan plan(DataFile file, Fetcher fetcher) {
        // A join may have ruled out the partition since the files were listed.
        if (!bounds.mayMatch(column -> pathBounds(file, column))) {
            return new FilePlan(List.of(), List.of(), 0);
        }
        Footer footer = footers.apply(file);
        @Nullable FileColumn[] columns = matcher.match(footer);
        List<RowGroupPlan> kept = new ArrayList<>();
        List<Chunk> chunks = new ArrayList<>();
        for (int index = 0; index < footer.metadata().getRow_groupsSize(); index++) {
            RowGroup group = footer.metadata().getRow_groups().get(index);
            if (group.getNum_rows() == 0
                    || !bounds.mayMatch(column -> boundsOf(footer, group, column, columns[column]))) {
                continue;
            }
            List<@Nullable Chunk> groupChunks = new ArrayList<>();
            for (FileColumn column : columns) {
                Chunk chunk = column == null ? null : chunkOf(footer, index, column);
                groupChunks.add(chunk);
                if (chunk != null) {
                    chunks.add(chunk);
                }
            }
            kept.add(new RowGroupPlan(file, index, group.getNum_rows(), groupChunks));
        }
        return new FilePlan(
                kept,
                SegmentPlanner.plan(footer, chunks, fetcher),
                footer.metadata().getRow_groupsSize() - kept.size());
    }

    private ColumnBounds pathBounds(DataFile file, int place) {
        int key = matcher.keyIndex(place);
        return key == ColumnMatcher.NOT_A_KEY
                ? ColumnBounds.UNKNOWN
                : ColumnBounds.of(file.partition().get(key));
    }

    private ColumnBounds boundsOf(Footer footer, RowGroup group, int place, @Nullable FileColumn column) {
        if (column == null) {
            return pathBounds(footer.file(), place);
        }
        ColumnFormat format = requireNonNull(column.format());
        ColumnBounds stored = ChunkStatistics.boundsOf(
                footer.metadata(), column.chunkIndex(), metadataOf(footer, group, column), format);
        // A file of a narrower type is rare, and its bounds may not survive the cast that its values do.
        return format.type().equals(matcher.wanted().get(place).type())
                ? stored
                : new ColumnBounds(null, null, stored.mayHaveNulls(), stored.mayHaveValues());
    }

    private static Chunk chunkOf(Footer footer, int groupIndex, FileColumn column) {
        RowGroup group = footer.metadata().getRow_groups().get(groupIndex);
        ColumnMetaData chunk = metadataOf(footer, group, column);
        // Writers use 0 for "no dictionary", and for the data pages of a chunk that has none.
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        long start = dictionary > 0 && (data == 0 || dictionary < data) ? dictionary : data;
        long length = chunk.getTotal_compressed_size();
        String place = "column \"" + column.name() + "\" in row group " + groupIndex;
        if (start <= 0 || length <= 0 || length > footer.dataEnd() - start) {
            throw Footer.damaged(footer.file(), place + " lies outside it");
        }
        if (chunk.getNum_values() != group.getNum_rows()) {
            throw Footer.damaged(
                    footer.file(),
                    place + " has " + chunk.getNum_values() + " values for " + group.getNum_rows() + " rows");
        }
        Codec codec = Codec.of(chunk.getCodec())
                .orElseThrow(() -> SluiceException.data(footer.file().path() + ", " + place + ": the codec "
                        + chunk.getCodec() + " is not supported. Snappy, zstd and gzip are"));
        return new Chunk(
                groupIndex,
                start,
                start + length,
                chunk.getTotal_uncompressed_size(),
                codec,
                requireNonNull(column.format()),
                new ArrayList<>());
    }

    private static ColumnMetaData metadataOf(Footer footer, RowGroup group, FileColumn column) {
        ColumnChunk chunk = group.getColumns().get(column.chunkIndex());
        if (!chunk.isSetMeta_data()
                || (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty())) {
            throw Footer.damaged(footer.file(), "column \"" + column.name() + "\" is kept in another file");
        }
        return chunk.getMeta_data();
    }
}
