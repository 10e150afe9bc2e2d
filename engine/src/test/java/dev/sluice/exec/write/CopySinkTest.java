package dev.sluice.exec.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.SluiceException;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CopySinkTest {
    private static final int THREADS = 4;

    @Property(seed = "7", tries = 60)
    void eachPartitionGetsItsRowsOnceInFullRuns(
            @ForAll long seed, @ForAll boolean ordered, @ForAll @IntRange(max = 3) int spread) {
        Random random = new Random(seed);
        int keys = List.of(1, 3, 500).get(random.nextInt(3));
        int stretch = List.of(1, 100, 3000, 20_000).get(spread);
        int runRows = List.of(7, 2048, 5000, 122_880).get(random.nextInt(4));
        int morselRows = List.of(10, 700, 4096, 30_000).get(random.nextInt(4));
        int rows = 1 + random.nextInt(100_000);
        LongUnaryOperator keyOf = row -> row / stretch % keys;
        RecordingTarget target = new RecordingTarget(keys > 1, runRows);
        MemoryPool pool = new MemoryPool(1 << 30);

        copy(target, pool, ordered, rows, morselRows, keyOf);

        Map<Long, List<Long>> expected =
                LongStream.range(0, rows).boxed().collect(Collectors.groupingBy(keyOf::applyAsLong));
        assertThat(target.partitions).hasSameSizeAs(expected);
        expected.forEach((key, numbers) -> {
            long[] actual = target.partition(key).numbers();
            if (!ordered) {
                Arrays.sort(actual);
            }
            assertThat(actual).isEqualTo(numbers.stream().mapToLong(n -> n).toArray());
            List<long[]> runs = target.partition(key).runs;
            assertThat(runs.subList(0, runs.size() - 1)).allMatch(run -> run.length == runRows);
            assertThat(runs.getLast().length).isBetween(1, runRows);
        });
        assertThat(target.finishedRows).isEqualTo(rows);
        assertThat(pool.used()).isZero();
    }

    @Test
    void noRowsOpenNoPartition() {
        RecordingTarget target = new RecordingTarget(false, 100);
        copy(target, new MemoryPool(1 << 20), true, 0, 10, _ -> 0);
        assertThat(target.partitions).isEmpty();
        assertThat(target.finishedRows).isZero();
    }

    @Property(seed = "7")
    void runsStayFullWhenMemoryIsShort(@ForAll boolean ordered, @ForAll boolean many) {
        int keys = many ? 2000 : 50;
        RecordingTarget target = new RecordingTarget(true, 20_000);
        MemoryPool pool = new MemoryPool(6 << 20);

        copy(target, pool, ordered, 3_000_000, 50_000, row -> row % keys);

        assertThat(!many || pool.spillSpace().written() > 0).isTrue();
        for (long key = 0; key < keys; key++) {
            assertThat(target.partition(key).runs).hasSize(many ? 1 : 3);
            assertThat(target.partition(key).numbers()).hasSize(3_000_000 / keys);
            assertThat(!ordered || isAscending(target.partition(key).numbers())).isTrue();
        }
    }

    @Test
    void laterMorselsWaitForASlowOneWithinTheBudget() {
        RecordingTarget target = new RecordingTarget(false, 10_000);
        Thread[] fast = new Thread[1];
        try (MemoryAccount memory = new MemoryPool(10 << 20).open("a test")) {
            CopySink sink = new CopySink(target, RecordingTarget.TYPES, THREADS, memory, true, false);
            Workers workers = new Workers(2);
            workers.forEach(2, morsel -> {
                Receiver receiver = sink.newReceiver();
                if (morsel == 0) {
                    awaitWaiting(fast, workers);
                    push(receiver, 0, 0, 10, _ -> 0);
                } else {
                    fast[0] = Thread.currentThread();
                    push(receiver, 1, 10, 3_000_000, _ -> 0);
                }
            });
            sink.finish(workers);
        }
        assertThat(target.partition(0).numbers())
                .isEqualTo(LongStream.range(0, 3_000_000).toArray());
    }

    @Test
    void aFailureStopsWorkersThatWaitForTheirTurn() {
        MemoryPool pool = new MemoryPool(10 << 20);
        Thread[] fast = new Thread[1];
        Workers workers = new Workers(2);
        try (MemoryAccount memory = pool.open("a test")) {
            CopySink sink = new CopySink(
                    new RecordingTarget(false, 10_000), RecordingTarget.TYPES, THREADS, memory, true, false);
            assertThatThrownBy(() -> workers.forEach(2, morsel -> {
                        if (morsel == 0) {
                            awaitWaiting(fast, workers);
                            throw SluiceException.data("a bad cast");
                        }
                        fast[0] = Thread.currentThread();
                        push(sink.newReceiver(), 1, 0, 3_000_000, _ -> 0);
                    }))
                    .hasMessage("a bad cast");
        }
        assertThat(pool.used()).isZero();
    }

    @Test
    void finishesAPartitionWithTheMorselThatEndsIt() {
        RecordingTarget target = new RecordingTarget(true, 1000);
        try (MemoryAccount memory = new MemoryPool(1 << 30).open("a test")) {
            CopySink sink = new CopySink(target, RecordingTarget.TYPES, THREADS, memory, true, true);
            Receiver receiver = sink.newReceiver();
            push(receiver, 1, 0, 4500, row -> row % 2);
            assertThat(target.partitions.values()).hasSize(2).allMatch(partition -> partition.finished);
            assertThat(target.partition(1).numbers()).hasSize(2250).isSorted();

            assertThatThrownBy(() -> push(receiver, 2, 0, 1, _ -> 0)).isInstanceOf(IllegalStateException.class);
        }
    }

    private static boolean isAscending(long[] numbers) {
        return IntStream.range(1, numbers.length).allMatch(i -> numbers[i - 1] < numbers[i]);
    }

    private static void awaitWaiting(Thread[] thread, Workers workers) {
        while (thread[0] == null || thread[0].getState() != Thread.State.WAITING) {
            workers.checkNotStopped();
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static void copy(
            CopyTarget target, MemoryPool pool, boolean ordered, int rows, int morselRows, LongUnaryOperator keyOf) {
        try (MemoryAccount memory = pool.open("a test")) {
            CopySink sink = new CopySink(target, RecordingTarget.TYPES, THREADS, memory, ordered, false);
            Workers workers = new Workers(THREADS);
            AtomicInteger next = new AtomicInteger();
            workers.runOnAll(() -> {
                Receiver receiver = sink.newReceiver();
                for (int morsel = next.getAndIncrement(); morsel * morselRows < rows; morsel = next.getAndIncrement()) {
                    push(receiver, morsel, morsel * morselRows, Math.min(rows, (morsel + 1) * morselRows), keyOf);
                }
                receiver.finish();
            });
            sink.finish(workers);
            assertThat(sink.rows()).isEqualTo(rows);
        }
    }

    private static void push(Receiver receiver, int morsel, int from, int to, LongUnaryOperator keyOf) {
        WordVector keys = new WordVector(Type.BIGINT, Math.min(to - from, Batch.MAX_ROWS));
        WordVector numbers = new WordVector(Type.BIGINT, keys.capacity());
        receiver.beginMorsel(morsel);
        for (int first = from; first < to; first += Batch.MAX_ROWS) {
            int size = Math.min(Batch.MAX_ROWS, to - first);
            for (int i = 0; i < size; i++) {
                numbers.words()[i] = first + (long) i;
                keys.words()[i] = keyOf.applyAsLong(numbers.words()[i]);
            }
            boolean constant = Arrays.stream(keys.words(), 0, size).distinct().count() == 1 && morsel % 2 == 0;
            Vector key = constant ? DictionaryVector.constant(keys.get(0)) : keys;
            receiver.accept(new Batch(new Vector[] {key, numbers}, size));
        }
        receiver.endMorsel();
    }
}
