package dev.sluice.ducklake.write;

import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import java.util.List;

/** A run whose batches are made as they are asked for. */
record ListedRun(int rows, Cells cells) implements CopyTarget.Run {
    /** Gives one column of some rows. */
    interface Cells {
        Vector read(int column, int firstRow, int count);
    }

    static ListedRun of(List<List<Value>> values) {
        return new ListedRun(values.size(), (column, firstRow, count) -> {
            FlatVector vector =
                    FlatVector.allocate(values.getFirst().get(column).type(), count);
            for (int row = 0; row < count; row++) {
                vector.set(row, values.get(firstRow + row).get(column));
            }
            return vector;
        });
    }

    @Override
    public int batches() {
        return Math.ceilDiv(rows, Batch.MAX_ROWS);
    }

    @Override
    public int batchSize(int batch) {
        return Math.min(Batch.MAX_ROWS, rows - batch * Batch.MAX_ROWS);
    }

    @Override
    public Vector read(int column, int batch) {
        return cells.read(column, batch * Batch.MAX_ROWS, batchSize(batch));
    }
}
