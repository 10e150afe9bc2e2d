package dev.sluice.table;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.ScanStatistics;
import dev.sluice.type.Type;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import java.util.List;

/** Hands out, as morsels, the row groups whose bounds the filter allows. */
final class MemoryScan implements Scan {
    private final List<RowGroup> groups;
    private final List<Type> types;
    private final ScanRequest request;
    private final MemoryAccount memory;
    private final long allBytes;
    private int considered;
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
        RowGroupReader reader = new RowGroupReader(types, memory);
        Selector[] selectors = Selector.array(request.columns().size());
        return new ScanReader() {
            private int batchSize;

            @Override
            public int nextMorsel() {
                return claim(reader);
            }

            @Override
            public int nextBatch() {
                batchSize = reader.nextPiece();
                return batchSize;
            }

            @Override
            public Vector read(int column, int[] rows, int count) {
                Vector all = reader.read(request.columns().get(column));
                return count == batchSize ? all : selectors[column].select(all, rows, count);
            }
        };
    }

    private synchronized int claim(RowGroupReader reader) {
        while (considered < groups.size()) {
            RowGroup group = groups.get(considered++);
            if (request.bounds()
                    .mayMatch(place -> group.bounds().get(request.columns().get(place)))) {
                request.columns()
                        .forEach(column ->
                                bytesRead += group.columns().get(column).bytes());
                reader.enter(group);
                return claimed++;
            }
        }
        return ScanReader.NO_MORSEL;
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
