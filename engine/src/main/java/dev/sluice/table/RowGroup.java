package dev.sluice.table;

import dev.sluice.spi.ColumnBounds;
import dev.sluice.spool.RowSpool;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** Consecutive rows of a table. Each column is a spool of its own, and all were appended in pieces of the same sizes. */
record RowGroup(List<RowSpool> columns, List<ColumnBounds> bounds, List<Integer> pieceSizes) {
    /** Rewriting a group below this size costs an INSERT less than starting its threads does. */
    private static final long SMALL_BYTES = 128 * 1024;

    long rows() {
        return columns.getFirst().rows();
    }

    long bytes() {
        return columns.stream().mapToLong(RowSpool::bytes).sum();
    }

    /** Whether it is worth merging with its neighbours. */
    boolean isSmall() {
        return rows() < Batch.MAX_ROWS && bytes() < SMALL_BYTES;
    }

    RowGroup without(int column) {
        List<RowSpool> otherColumns = new ArrayList<>(columns);
        List<ColumnBounds> otherBounds = new ArrayList<>(bounds);
        otherColumns.remove(column);
        otherBounds.remove(column);
        return new RowGroup(otherColumns, otherBounds, pieceSizes);
    }

    void free() {
        columns.forEach(RowSpool::clear);
    }
}
