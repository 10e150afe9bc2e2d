package dev.sluice.exec.window;

import dev.sluice.plan.Expr;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSlicer;
import java.util.List;

/**
 * Whole partitions in order: many small ones or a huge one, which spills. Rows and peer groups are numbered from the
 * start of the chunk.
 */
final class Chunk {
    private final List<Expr> layout;
    private final PageCache cache;
    private final PagedColumn[] columns;
    private final BatchSlicer slicer;

    /** The first row of each peer group and, once the chunk is {@linkplain #end ended}, the number of rows. */
    private final PagedColumn groupStarts;

    /** The first peer group of each partition, and then likewise the number of groups. */
    private final PagedColumn partitionStarts;

    private long size;

    Chunk(List<Expr> layout, PageCache cache) {
        this.layout = layout;
        this.cache = cache;
        columns = layout.stream().map(expr -> cache.newColumn(expr.type())).toArray(PagedColumn[]::new);
        slicer = new BatchSlicer(columns.length);
        groupStarts = cache.newColumn(Type.BIGINT);
        partitionStarts = cache.newColumn(Type.BIGINT);
    }

    /** Columns made from it are emptied with the chunk. */
    PageCache cache() {
        return cache;
    }

    long size() {
        return size;
    }

    PagedColumn column(int index) {
        return columns[index];
    }

    PagedColumn column(Expr expr) {
        return columns[layout.indexOf(expr)];
    }

    long firstRowOf(long group) {
        return groupStarts.word(group);
    }

    long firstGroupOf(long partition) {
        return partitionStarts.word(partition);
    }

    /** Adds some rows of a batch, given for all its rows whether they start a partition or have a new order key. */
    void append(Batch batch, int from, int to, boolean[] newPartition, boolean[] newOrderKey) {
        Batch rows = slicer.slice(batch, from, to);
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(rows.column(i), rows.size());
        }
        for (int i = from; i < to; i++, size++) {
            if (newPartition[i]) {
                partitionStarts.appendWord(groupStarts.size());
            }
            if (newPartition[i] || newOrderKey[i]) {
                groupStarts.appendWord(size);
            }
        }
    }

    void end() {
        partitionStarts.appendWord(groupStarts.size());
        groupStarts.appendWord(size);
    }

    void clear() {
        cache.clear();
        size = 0;
    }
}
