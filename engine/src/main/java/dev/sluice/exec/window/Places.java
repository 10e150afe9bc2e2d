package dev.sluice.exec.window;

import dev.sluice.vector.Batch;

/** One page of a chunk's rows, with where each stands. An end is the first row or group that is not included. */
final class Places {
    final long[] partitionStart = new long[Batch.MAX_ROWS];
    final long[] partitionEnd = new long[Batch.MAX_ROWS];
    final long[] peerStart = new long[Batch.MAX_ROWS];
    final long[] peerEnd = new long[Batch.MAX_ROWS];
    final long[] group = new long[Batch.MAX_ROWS];

    /** The peer groups of the row's partition. */
    final long[] firstGroup = new long[Batch.MAX_ROWS];

    final long[] endGroup = new long[Batch.MAX_ROWS];

    long first;
    int count;

    private final Chunk chunk;
    private long nextPartition;

    Places(Chunk chunk) {
        this.chunk = chunk;
    }

    /** Pages must be visited in order, from a chunk's first. */
    void moveTo(long firstRow) {
        first = firstRow;
        count = (int) Math.min(PagedColumn.PAGE_ROWS, chunk.size() - first);
        // The row before a page's first is the last of the page before, which is still in the arrays.
        int last = PagedColumn.PAGE_ROWS - 1;
        if (first == 0) {
            nextPartition = 0;
            group[last] = -1;
            peerEnd[last] = 0;
            partitionEnd[last] = 0;
            endGroup[last] = 0;
        }
        for (int i = 0, before = last; i < count; before = i++) {
            long row = first + i;
            boolean newGroup = row == peerEnd[before];
            group[i] = newGroup ? group[before] + 1 : group[before];
            peerStart[i] = newGroup ? row : peerStart[before];
            peerEnd[i] = newGroup ? chunk.firstRowOf(group[i] + 1) : peerEnd[before];
            boolean newPartition = row == partitionEnd[before];
            firstGroup[i] = newPartition ? group[i] : firstGroup[before];
            endGroup[i] = newPartition ? chunk.firstGroupOf(++nextPartition) : endGroup[before];
            partitionStart[i] = newPartition ? row : partitionStart[before];
            partitionEnd[i] = newPartition ? chunk.firstRowOf(endGroup[i]) : partitionEnd[before];
        }
    }
}
