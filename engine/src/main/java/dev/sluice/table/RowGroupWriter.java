package dev.sluice.table;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.spool.RowSpool;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Cuts one thread's rows into row groups. */
final class RowGroupWriter {
    /** Few enough that groups are shared out evenly and have narrow bounds. */
    private static final int MAX_ROWS = 32 * Batch.MAX_ROWS;

    /** Smaller batches are gathered first, since every later scan gets them as they are stored. */
    private static final int MIN_PIECE_ROWS = Batch.MAX_ROWS / 2;

    private static final long MAX_GATHERED_BYTES = 1 << 20;

    private final List<Type> types;
    private final TableStorage storage;
    private final RowBuffer gathered;
    private final Consumer<RowGroup> finished;
    private final List<RowSpool> spools = new ArrayList<>();
    private final List<BoundsTracker> bounds = new ArrayList<>();
    private final List<Integer> pieceSizes = new ArrayList<>();

    RowGroupWriter(List<Type> types, TableStorage storage, MemoryAccount scratch, Consumer<RowGroup> finished) {
        this.types = types;
        this.storage = storage;
        gathered = new RowBuffer(types, scratch);
        this.finished = finished;
    }

    void append(Batch batch) {
        if (batch.size() > MIN_PIECE_ROWS) {
            writeGathered();
            write(batch);
            return;
        }
        gathered.append(batch);
        if (gathered.size() > MIN_PIECE_ROWS || gathered.bytes() > MAX_GATHERED_BYTES) {
            writeGathered();
        }
    }

    /** Hands over all rows so far. Later ones start a new group. */
    void flush() {
        writeGathered();
        endGroup();
    }

    private void writeGathered() {
        if (gathered.size() > 0) {
            gathered.forEachBatch(this::write);
            gathered.clear();
        }
    }

    private void write(Batch piece) {
        for (int i = 0; i < types.size(); i++) {
            if (pieceSizes.isEmpty()) {
                spools.add(storage.newSpool(types.get(i)));
                bounds.add(new BoundsTracker());
            }
            spools.get(i).append(new Batch(new Vector[] {piece.column(i)}, piece.size()));
            bounds.get(i).add(piece.column(i), piece.size());
        }
        pieceSizes.add(piece.size());
        if (spools.getFirst().rows() >= MAX_ROWS) {
            endGroup();
        }
    }

    private void endGroup() {
        if (pieceSizes.isEmpty()) {
            return;
        }
        spools.forEach(RowSpool::seal);
        finished.accept(new RowGroup(
                List.copyOf(spools), bounds.stream().map(BoundsTracker::bounds).toList(), List.copyOf(pieceSizes)));
        spools.clear();
        bounds.clear();
        pieceSizes.clear();
    }
}
