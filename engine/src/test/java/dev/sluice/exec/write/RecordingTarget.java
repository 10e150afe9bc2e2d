package dev.sluice.exec.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A target for rows of a key and a number, which keeps each partition's runs. */
final class RecordingTarget implements CopyTarget {
    static final List<Type> TYPES = List.of(Type.BIGINT, Type.BIGINT);

    final Map<List<Value>, Recorded> partitions = new ConcurrentHashMap<>();
    private final boolean partitioned;
    private final int runRows;
    long finishedRows = -1;

    RecordingTarget(boolean partitioned, int runRows) {
        this.partitioned = partitioned;
        this.runRows = runRows;
    }

    Recorded partition(long key) {
        return partitions.get(partitioned ? List.of(Value.ofWord(Type.BIGINT, key)) : List.of());
    }

    @Override
    public String description() {
        return "a test";
    }

    @Override
    public List<Integer> partitionColumns() {
        return partitioned ? List.of(0) : List.of();
    }

    @Override
    public List<Integer> writtenColumns() {
        return List.of(1);
    }

    @Override
    public int runRows() {
        return runRows;
    }

    @Override
    public long runBytes() {
        return Long.MAX_VALUE;
    }

    @Override
    public Partition open(List<Value> key) {
        Recorded partition = new Recorded();
        assertThat(partitions.put(key, partition)).isNull();
        return partition;
    }

    @Override
    public void finish(long rows) {
        assertThat(partitions.values()).allMatch(partition -> partition.finished);
        finishedRows = rows;
    }

    @Override
    public void close() {}

    static final class Recorded implements Partition {
        final List<long[]> runs = new ArrayList<>();
        volatile boolean finished;

        long[] numbers() {
            return runs.stream().flatMapToLong(Arrays::stream).toArray();
        }

        @Override
        public EncodedRun encode(Run run) {
            long[] numbers = new long[run.rows()];
            for (int batch = 0, at = 0; batch < run.batches(); batch++) {
                Vector vector = run.read(0, batch);
                for (int row = 0; row < run.batchSize(batch); row++) {
                    numbers[at++] = ((WordVector) vector.values()).words()[vector.ids()[row]];
                }
            }
            return () -> {
                assertThat(finished).isFalse();
                runs.add(numbers);
            };
        }

        @Override
        public void finish() {
            assertThat(finished).isFalse();
            finished = true;
        }
    }
}
