package dev.sluice.key;

import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import java.util.Arrays;
import java.util.List;

/** Splits batches by a hash of their keys, so that equal keys meet. It serves one thread. */
public final class HashPartitioner {
    /** Takes the rows of one partition. */
    public interface Target {
        void accept(int partition, Batch rows);
    }

    private final int partitionBits;
    private final KeyHasher hasher;
    private final BatchSelector selector;
    private final int[] partitions = new int[Batch.MAX_ROWS];
    private final int[] sortedRows = new int[Batch.MAX_ROWS];
    private final int[] partitionRows = new int[Batch.MAX_ROWS];
    private final int[] ends;

    /** The keys are the first columns of each batch. See {@link KeyHasher} for the level. */
    public HashPartitioner(List<Type> keyTypes, int columnCount, int partitionBits, int level) {
        this.partitionBits = partitionBits;
        hasher = new KeyHasher(keyTypes, level);
        selector = new BatchSelector(columnCount);
        ends = new int[1 << partitionBits];
    }

    public void split(Batch batch, Target target) {
        if (partitionBits == 0) {
            target.accept(0, batch);
            return;
        }
        int count = batch.size();
        long[] hashes = hasher.hash(batch.columns(), count);
        Arrays.fill(ends, 0);
        for (int i = 0; i < count; i++) {
            partitions[i] = (int) (hashes[i] >>> (Long.SIZE - partitionBits));
            ends[partitions[i]]++;
        }
        for (int partition = 0, start = 0; partition < ends.length; partition++) {
            int rows = ends[partition];
            ends[partition] = start;
            start += rows;
        }
        for (int i = 0; i < count; i++) {
            sortedRows[ends[partitions[i]]++] = i;
        }
        for (int partition = 0, start = 0; partition < ends.length; start = ends[partition++]) {
            int rows = ends[partition] - start;
            if (rows > 0) {
                System.arraycopy(sortedRows, start, partitionRows, 0, rows);
                target.accept(partition, selector.select(batch, partitionRows, rows));
            }
        }
    }
}
