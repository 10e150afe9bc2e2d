package dev.sluice.key;

import dev.sluice.rows.EntryCache;
import dev.sluice.rows.Hashes;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Splits batches by a hash of their keys that is the same on every thread, so that equal keys meet. For one thread. */
public final class HashPartitioner {
    /** Keeps these hashes unrelated to those that place keys within one partition's table. */
    private static final long SEED = 0x51ED270B0A5C3F1DL;

    /** Takes the rows of one partition. */
    public interface Target {
        void accept(int partition, Batch rows);
    }

    private final int partitionBits;
    private final EntryCache[] stringHashes;
    private final LaneWords[][] lanes;
    private final BatchSelector selector;
    private final long[] hashes = new long[Batch.MAX_ROWS];
    private final int[] sortedRows = new int[Batch.MAX_ROWS];
    private final int[] partitionRows = new int[Batch.MAX_ROWS];
    private final int[] ends;

    /** The keys are the first columns of each batch. */
    public HashPartitioner(List<Type> keyTypes, int columnCount, int partitionBits) {
        this.partitionBits = partitionBits;
        stringHashes = new EntryCache[keyTypes.size()];
        lanes = new LaneWords[keyTypes.size()][];
        for (int i = 0; i < lanes.length; i++) {
            stringHashes[i] = new EntryCache();
            lanes[i] = new LaneWords[FixedWords.laneCount(keyTypes.get(i))];
            Arrays.setAll(lanes[i], _ -> new LaneWords());
        }
        selector = new BatchSelector(columnCount);
        ends = new int[1 << partitionBits];
    }

    public void split(Batch batch, Target target) {
        int count = batch.size();
        hash(batch);
        Arrays.fill(ends, 0);
        for (int i = 0; i < count; i++) {
            ends[partitionOf(i)]++;
        }
        for (int partition = 0, start = 0; partition < ends.length; partition++) {
            int rows = ends[partition];
            ends[partition] = start;
            start += rows;
        }
        for (int i = 0; i < count; i++) {
            sortedRows[ends[partitionOf(i)]++] = i;
        }
        for (int partition = 0, start = 0; partition < ends.length; start = ends[partition++]) {
            int rows = ends[partition] - start;
            if (rows > 0) {
                System.arraycopy(sortedRows, start, partitionRows, 0, rows);
                target.accept(partition, selector.select(batch, partitionRows, rows));
            }
        }
    }

    private int partitionOf(int row) {
        return (int) (hashes[row] >>> 1 >>> (Long.SIZE - 1 - partitionBits));
    }

    private void hash(Batch batch) {
        int count = batch.size();
        Arrays.fill(hashes, 0, count, SEED);
        for (int column = 0; column < lanes.length; column++) {
            Vector vector = batch.column(column);
            if (vector.values() instanceof BytesVector) {
                long[] words = lanes[column][0].fill();
                stringHashes[column].map(vector, count, HashPartitioner::hashString, words);
                combine(words, count);
            } else {
                FixedWords.encode(vector, count, lanes[column]);
                for (int lane = FixedWords.LOW; lane < lanes[column].length; lane++) {
                    combine(lanes[column][lane].words(count), count);
                }
            }
        }
    }

    private void combine(long[] words, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = Hashes.combine(hashes[i], words[i]);
        }
    }

    private static long hashString(FlatVector values, int row) {
        BytesVector text = (BytesVector) values;
        return text.isNull(row) ? 0 : Hashes.ofBytes(text.data(), text.starts()[row], text.lengths()[row]);
    }
}
