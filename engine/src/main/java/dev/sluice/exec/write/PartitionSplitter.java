package dev.sluice.exec.write;

import dev.sluice.key.KeyTable;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Splits one worker's batches by partition, keeping the order of rows and only the columns that are written. */
final class PartitionSplitter {
    private final Partitions partitions;
    private final List<Integer> keyColumns;
    private final List<Integer> writtenColumns;
    private final Vector[] keys;
    private final Vector[] written;
    private final KeyTable table;
    private final BatchSelector selector;
    private final List<PartitionBuffer> byId = new ArrayList<>();
    private final int[] ids = new int[Batch.MAX_ROWS];
    private final int[] idsSeen = new int[Batch.MAX_ROWS];
    private final int[] nextRow = new int[Batch.MAX_ROWS];
    private final int[] rows = new int[Batch.MAX_ROWS];

    /** For each id, its first row in the current batch plus one; zero between batches. */
    private int[] firstRow = {};

    private int mostPartitionsInBatch;

    PartitionSplitter(CopyTarget target, List<Type> types, Partitions partitions, MemoryAccount memory) {
        this.partitions = partitions;
        keyColumns = target.partitionColumns();
        writtenColumns = target.writtenColumns();
        keys = new Vector[keyColumns.size()];
        written = new Vector[writtenColumns.size()];
        table = new KeyTable(keyColumns.stream().map(types::get).toList(), memory);
        selector = new BatchSelector(written.length);
    }

    int mostPartitionsInBatch() {
        return mostPartitionsInBatch;
    }

    /** Hands over the partitions in the order of their last rows. */
    void split(Batch batch, BiConsumer<PartitionBuffer, Batch> consumer) {
        PartitionBuffer sole = solePartition(batch);
        if (sole != null) {
            consumer.accept(sole, written(batch));
        } else {
            scatter(written(batch), consumer);
        }
    }

    /** The partition of all the rows, if they have the same. */
    @Nullable
    PartitionBuffer solePartition(Batch batch) {
        boolean constant = true;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = batch.column(keyColumns.get(i));
            constant &= keys[i] instanceof DictionaryVector coded && coded.isConstant();
        }
        int count = constant ? 1 : batch.size();
        identify(count);
        // Ids equal to their neighbours' are all the same.
        return Arrays.equals(ids, 0, count - 1, ids, 1, count) ? byId.get(ids[0]) : null;
    }

    Batch written(Batch batch) {
        for (int i = 0; i < written.length; i++) {
            written[i] = batch.column(writtenColumns.get(i));
        }
        return new Batch(written, batch.size());
    }

    private void identify(int count) {
        if (keys.length == 0) {
            if (byId.isEmpty()) {
                byId.add(partitions.get(List.of()));
            }
            return;
        }
        int added = table.add(keys, count, ids);
        for (int i = 0; i < added; i++) {
            byId.add(partitions.get(new Batch(keys, count).row(table.newRows()[i])));
        }
    }

    /** Chains each partition's rows together, which costs nothing for the partitions that the batch lacks. */
    private void scatter(Batch payload, BiConsumer<PartitionBuffer, Batch> consumer) {
        if (firstRow.length < byId.size()) {
            firstRow = new int[2 * byId.size()];
        }
        int seen = 0;
        for (int row = payload.size() - 1; row >= 0; row--) {
            int id = ids[row];
            if (firstRow[id] == 0) {
                idsSeen[seen++] = id;
            }
            nextRow[row] = firstRow[id] - 1;
            firstRow[id] = row + 1;
        }
        mostPartitionsInBatch = Math.max(mostPartitionsInBatch, seen);
        for (int i = seen - 1; i >= 0; i--) {
            int id = idsSeen[i];
            int count = 0;
            for (int row = firstRow[id] - 1; row >= 0; row = nextRow[row]) {
                rows[count++] = row;
            }
            firstRow[id] = 0;
            consumer.accept(byId.get(id), selector.select(payload, rows, count));
        }
    }
}
