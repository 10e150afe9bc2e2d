package dev.sluice.parquet.read;

import dev.sluice.spi.ScanReader;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One worker's way through its morsels' row groups, a batch at a time. */
final class ParquetScanReader implements ScanReader {
    private final Supplier<ParquetScan.@Nullable Morsel> morsels;
    private final ScanColumn[] columns;
    private Supplier<@Nullable RowGroupPlan> rowGroups = () -> null;
    private Iterator<RowGroupPlan.Run> runs = Collections.emptyIterator();
    private long runEnd;
    private long batchStart;
    private int batchSize;
    private int fullBatchSize;

    ParquetScanReader(Supplier<ParquetScan.@Nullable Morsel> morsels, ScanColumns matcher, Fetcher fetcher) {
        this.morsels = morsels;
        columns = new ScanColumn[matcher.size()];
        Arrays.setAll(columns, i -> new ScanColumn(i, matcher.column(i), fetcher));
    }

    @Override
    public int nextMorsel() {
        leaveRowGroup();
        ParquetScan.Morsel morsel = morsels.get();
        if (morsel == null) {
            return NO_MORSEL;
        }
        rowGroups = morsel.rowGroups();
        return morsel.number();
    }

    @Override
    public int nextBatch() {
        batchStart += batchSize;
        if (batchStart == runEnd && !runs.hasNext()) {
            leaveRowGroup();
            RowGroupPlan next = rowGroups.get();
            if (next == null) {
                return 0;
            }
            runs = next.wanted().iterator();
            fullBatchSize = next.batchRows();
            for (ScanColumn column : columns) {
                column.enter(next);
            }
        }
        if (batchStart == runEnd) {
            RowGroupPlan.Run run = runs.next();
            batchStart = run.start();
            runEnd = run.end();
        }
        batchSize = (int) Math.min(fullBatchSize, runEnd - batchStart);
        return batchSize;
    }

    @Override
    public Vector read(int column, int[] rows, int count) {
        return columns[column].read(batchStart, batchSize, rows, count);
    }

    private void leaveRowGroup() {
        for (ScanColumn column : columns) {
            column.leave();
        }
        runs = Collections.emptyIterator();
        runEnd = 0;
        batchStart = 0;
        batchSize = 0;
    }
}
