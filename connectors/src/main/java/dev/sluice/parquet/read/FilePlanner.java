package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.codec.Codec;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.BoundsFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Reads a file's footer, and works out which row groups and bytes a scan needs of it. Any thread may use it. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
record FilePlanner(
        Function<DataFile, Footer> footers,
        int footerBytes,
        ScanColumns matcher,
        BoundsFilter bounds,
        LookupCredit valueCredit,
        LookupCredit pageCredit) {
    FilePlan plan(DataFile file, Fetcher fetcher) {
        // A join may have ruled out the partition since the files were listed.
        if (!bounds.mayMatch(column -> matcher.boundsBeforeOpening(column, file))) {
            return new FilePlan(List.of(), List.of(), 0, Lookup.Savings.NONE, 0);
        }
        Footer footer = footers.apply(file);
        List<ColumnSource> sources = matcher.match(footer);
        List<RowGroupPlan> kept = new ArrayList<>();
        FileBounds known = new FileBounds(footer, sources, matcher, bounds);
        long nextRow = 0;
        for (int index = 0; index < footer.metadata().getRow_groupsSize(); index++) {
            RowGroup group = footer.metadata().getRow_groups().get(index);
            long firstRow = nextRow;
            nextRow += group.getNum_rows();
            if (group.getNum_rows() == 0 || !bounds.mayMatch(known.ofRowGroup(index, firstRow))) {
                continue;
            }
            List<List<Chunk>> chunks = new ArrayList<>();
            for (int column = 0; column < sources.size(); column++) {
                chunks.add(new ArrayList<>());
                for (Shape.Leaf leaf : sources.get(column).leaves()) {
                    chunks.getLast().add(chunkOf(footer, index, column, leaf));
                }
            }
            kept.add(new RowGroupPlan(
                    file,
                    index,
                    firstRow,
                    group.getNum_rows(),
                    sources,
                    chunks,
                    List.of(new RowGroupPlan.Run(0, group.getNum_rows()))));
        }
        FetchedBytes fetched = new FetchedBytes(footer, fetcher);
        Pruner pruner = new Pruner(kept, fetched, fetcher);
        if (known.isFiltered()) {
            pruner.prune(group -> ValueLookup.of(group, known, fetched, fetcher.memory()), valueCredit);
            pruner.prune(group -> PageLookup.of(group, known, fetcher.memory()), pageCredit);
        }
        pruner.dropUnwantedBytes();
        return new FilePlan(
                pruner.rowGroups(),
                SegmentPlanner.plan(file, pruner.chunks(), fetched, fetcher),
                footer.metadata().getRow_groupsSize() - pruner.rowGroups().size(),
                pruner.savings(),
                fetched.heldBytes());
    }

    private Chunk chunkOf(Footer footer, int groupIndex, int column, Shape.Leaf leaf) {
        RowGroup group = footer.metadata().getRow_groups().get(groupIndex);
        ColumnMetaData chunk = footer.chunk(groupIndex, leaf);
        // Writers use 0 for "no dictionary", and for the data pages of a chunk that has none.
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        long start = dictionary > 0 && (data == 0 || dictionary < data) ? dictionary : data;
        long length = chunk.getTotal_compressed_size();
        String place = "column \"" + matcher.column(column).name() + "\" in row group " + groupIndex;
        if (start <= 0 || length <= 0 || length > footer.dataEnd() - start) {
            throw Footer.damaged(footer.file(), place + " lies outside it");
        }
        long entries = chunk.getNum_values();
        if (leaf.format().maxRepetition() == 0 ? entries != group.getNum_rows() : entries < group.getNum_rows()) {
            throw Footer.damaged(
                    footer.file(), place + " has " + entries + " values for " + group.getNum_rows() + " rows");
        }
        Codec codec = Codec.of(chunk.getCodec())
                .orElseThrow(() -> SluiceException.data(footer.file().path() + ", " + place + ": the codec "
                        + chunk.getCodec() + " is not supported. Snappy, zstd, gzip, LZ4 and Brotli are"));
        return new Chunk(groupIndex, start, start + length, entries, chunk.getTotal_uncompressed_size(), codec);
    }
}
