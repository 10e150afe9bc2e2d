package dev.sluice.exec.window;

import dev.sluice.exec.sort.SortColumn;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.VectorOrder;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import java.util.List;

/** Finds the rows of sorted batches whose key differs from that of the row before. */
final class KeyChanges {
    private final int[] columns;
    private final FlatVector[] previous;
    private final int[] lastEntry = new int[1];
    private final boolean[] changes = new boolean[Batch.MAX_ROWS];
    private boolean hasPrevious;

    KeyChanges(List<Type> types, List<SortColumn> keys) {
        columns = keys.stream().mapToInt(SortColumn::column).toArray();
        previous = new FlatVector[columns.length];
        Arrays.setAll(previous, i -> FlatVector.allocate(types.get(columns[i]), 1));
    }

    /** Makes the next row a change, whatever its key. */
    void reset() {
        hasPrevious = false;
    }

    /** The result is valid until the next call. */
    boolean[] find(Batch batch) {
        int count = batch.size();
        Arrays.fill(changes, 0, count, false);
        changes[0] = !hasPrevious;
        for (int key = 0; key < columns.length; key++) {
            FlatVector values = batch.column(columns[key]).values();
            int[] ids = batch.column(columns[key]).ids();
            changes[0] = changes[0] || VectorOrder.compare(previous[key], 0, values, ids[0]) != 0;
            compareNeighbours(values, ids, count);
            lastEntry[0] = ids[count - 1];
            previous[key].reset();
            previous[key].copy(values, lastEntry, Rows.ZEROS, 1);
        }
        hasPrevious = true;
        return changes;
    }

    private void compareNeighbours(FlatVector values, int[] ids, int count) {
        if (values instanceof WordVector plain
                && !values.mayHaveNulls()
                && !values.type().isFloatingPoint()) {
            long[] words = plain.words();
            for (int i = 1; i < count; i++) {
                changes[i] |= words[ids[i]] != words[ids[i - 1]];
            }
        } else {
            for (int i = 1; i < count; i++) {
                changes[i] = changes[i]
                        || (ids[i] != ids[i - 1] && VectorOrder.compare(values, ids[i - 1], values, ids[i]) != 0);
            }
        }
    }
}
