package dev.sluice.table;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out, as morsels, the row groups whose bounds the filter allows. */
final class MemoryScan implements Scan {
    private final List<RowGroup> groups;
    private final List<Type> types;
    private final ScanRequest request;
    private final MemoryAccount memory;
    private final long allBytes;
    private int considered;
    private long rowsConsidered;
    private int claimed;
    private long bytesRead;

    MemoryScan(List<RowGroup> groups, List<Type> types, ScanRequest request, MemoryAccount memory) {
        this.groups = List.copyOf(groups);
        this.types = types;
        this.request = request;
        this.memory = memory;
        allBytes = groups.stream().mapToLong(RowGroup::bytes).sum();
    }

    @Override
    public ScanReader newReader() {
        return new Reader();
    }

    private final class Reader implements ScanReader {
        private final RowGroupReader reader = new RowGroupReader(types, memory);
        private final Selector[] selectors = Selector.array(request.columns().size());
        private @Nullable WordVector rowIds;
        private long batchStart;
        private int batchSize;

        @Override
        public int nextMorsel() {
            batchSize = 0;
            return claim(this);
        }

        @Override
        public int nextBatch() {
            batchStart += batchSize;
            batchSize = reader.nextPiece();
            return batchSize;
        }

        @Override
        public Vector read(int place, int[] rows, int count) {
            int column = request.columns().get(place);
            Vector all = isRowId(column) ? rowIds() : reader.read(column);
            return count == batchSize ? all : selectors[place].select(all, rows, count);
        }

        private Vector rowIds() {
            if (rowIds == null) {
                rowIds = new WordVector(Type.BIGINT, Batch.MAX_ROWS);
            }
            long[] words = rowIds.words();
            for (int row = 0; row < batchSize; row++) {
                words[row] = batchStart + row;
            }
            return rowIds;
        }
    }

    private boolean isRowId(int column) {
        return column == types.size();
    }

    private synchronized int claim(Reader into) {
        while (considered < groups.size()) {
            RowGroup group = groups.get(considered++);
            into.batchStart = rowsConsidered;
            rowsConsidered += group.rows();
            if (request.bounds()
                    .mayMatch(place -> boundsOf(group, request.columns().get(place)))) {
                for (int column : request.columns()) {
                    bytesRead +=
                            isRowId(column) ? 0 : group.columns().get(column).bytes();
                }
                into.reader.enter(group);
                return claimed++;
            }
        }
        return ScanReader.NO_MORSEL;
    }

    private ColumnBounds boundsOf(RowGroup group, int column) {
        return isRowId(column) ? ColumnBounds.UNKNOWN : group.bounds().get(column);
    }

    @Override
    public synchronized ScanStatistics statistics() {
        return new ScanStatistics(0, 0, claimed, considered - claimed, bytesRead, allBytes - bytesRead);
    }

    @Override
    public void close() {
        memory.close();
    }
}
