package dev.sluice.bind;

import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.spi.TableStatistics;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** A table of one column whose values are computed. */
public final class RangeTable implements Table {
    private static final int MORSEL_ROWS = 60 * Batch.MAX_ROWS;

    private final Supplier<String> description;
    private final TableColumn column;
    private final long size;
    private final Generator generator;

    private interface Generator {
        /** Writes the values of the given rows, which count from row {@code first} of the table. */
        void fill(long first, int[] rows, int count, long[] values);
    }

    private RangeTable(Supplier<String> description, TableColumn column, long size, Generator generator) {
        this.description = description;
        this.column = column;
        this.size = size;
        this.generator = generator;
    }

    static Table even(Supplier<String> description, TableColumn column, long start, long step, long size) {
        return new RangeTable(description, column, size, (first, rows, count, values) -> {
            for (int i = 0; i < count; i++) {
                values[i] = start + (first + rows[i]) * step;
            }
        });
    }

    static Table listed(Supplier<String> description, TableColumn column, long[] listed) {
        return new RangeTable(description, column, listed.length, (first, rows, count, values) -> {
            for (int i = 0; i < count; i++) {
                values[i] = listed[(int) first + rows[i]];
            }
        });
    }

    @Override
    public String description() {
        return description.get();
    }

    @Override
    public List<TableColumn> columns() {
        return List.of(column);
    }

    @Override
    public TableStatistics statistics(PartitionFilter partitions) {
        return TableStatistics.ofRows(size);
    }

    @Override
    public Scan scan(ScanRequest request, Resources resources) {
        AtomicLong morsels = new AtomicLong();
        return () -> new Reader(morsels);
    }

    private final class Reader implements ScanReader {
        private final AtomicLong morsels;
        private final WordVector vector = new WordVector(column.type(), Batch.MAX_ROWS);
        private long batchStart;
        private long batchEnd;
        private long morselEnd;

        Reader(AtomicLong morsels) {
            this.morsels = morsels;
        }

        @Override
        public int nextMorsel() {
            long morsel = morsels.getAndIncrement();
            batchEnd = morsel * MORSEL_ROWS;
            morselEnd = Math.min(size, batchEnd + MORSEL_ROWS);
            return batchEnd < size ? Math.toIntExact(morsel) : NO_MORSEL;
        }

        @Override
        public int nextBatch() {
            batchStart = batchEnd;
            batchEnd = Math.min(morselEnd, batchStart + Batch.MAX_ROWS);
            return (int) (batchEnd - batchStart);
        }

        @Override
        public Vector read(int place, int[] rows, int count) {
            generator.fill(batchStart, rows, count, vector.words());
            return vector;
        }
    }
}
