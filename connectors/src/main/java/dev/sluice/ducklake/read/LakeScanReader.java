package dev.sluice.ducklake.read;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.ScanReader;
import dev.sluice.spool.SpoolReader;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One worker's way through a lake's row groups. The inlined rows are one more morsel after those. */
final class LakeScanReader implements ScanReader {
    private final FileRowReader files;
    private final LakeScan.Opened scan;
    private final AtomicBoolean inlinedClaimed;
    private final MemoryAccount memory;
    private @Nullable SpoolReader inlined;
    private @Nullable Batch batch;
    private Selector[] selectors = {};

    LakeScanReader(FileRowReader files, LakeScan.Opened scan, AtomicBoolean inlinedClaimed, MemoryAccount memory) {
        this.files = files;
        this.scan = scan;
        this.inlinedClaimed = inlinedClaimed;
        this.memory = memory;
    }

    @Override
    public int nextMorsel() {
        if (inlined != null) {
            inlined.close();
            return NO_MORSEL;
        }
        int morsel = files.nextMorsel();
        OptionalInt taken = scan.files().morsels();
        if (morsel != NO_MORSEL || scan.inlined().rows() == 0 || taken.isEmpty() || inlinedClaimed.getAndSet(true)) {
            return morsel;
        }
        inlined = new SpoolReader(scan.inlined().types(), memory);
        inlined.open(scan.inlined());
        selectors = Selector.array(scan.inlined().types().size());
        return taken.getAsInt();
    }

    @Override
    public int nextBatch() {
        if (inlined == null) {
            return files.nextBatch();
        }
        batch = inlined.next();
        return batch == null ? 0 : batch.size();
    }

    @Override
    public Vector read(int column, int[] rows, int count) {
        if (batch == null) {
            return files.read(column, rows, count);
        }
        return count == batch.size()
                ? batch.column(column)
                : selectors[column].select(batch.column(column), rows, count);
    }
}
