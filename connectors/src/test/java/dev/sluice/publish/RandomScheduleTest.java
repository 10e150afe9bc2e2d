package dev.sluice.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.dataset.MemoryStore;
import dev.sluice.dataset.Parallel;
import dev.sluice.dataset.WatchedStore;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Three writers and a reader, each with seeded delays, pauses beyond the lease, lost replies and kills. Every job adds
 * its name to the list that days 1 and 2 both hold, and appends a file to day 3.
 */
class RandomScheduleTest {
    private static final String TABLE = "s3://lake/t";
    private static final Duration LEASE = Duration.ofMillis(20);
    private static final List<String> WRITERS = List.of("a", "b", "c");
    private static final int JOBS_EACH = 3;

    /** The list outgrows this with its third name. */
    private static final int LARGE_BYTES = 10;

    private final MemoryStore lake = new MemoryStore(2);

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sluice.test.schedules", 6));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyJobLandsOnceAndTheReaderSeesOnlyWholeVersions(int seed) {
        new Job(lake).copy(Job.byDay(TABLE, WriteMode.CREATE), "=", 1, 2).commit();
        CompletableFuture<List<Boolean>> writers = Parallel.start(() -> Parallel.map(WRITERS, name -> {
            Random random = new Random(31L * seed + name.hashCode());
            IntStream.range(0, JOBS_EACH).forEach(i -> untilDone(random, store -> write(store, name + i)));
            return true;
        }));
        Random random = new Random(seed);
        while (!writers.isDone()) {
            untilDone(random, store -> namesIn(new Job(store).read(TABLE)));
        }
        Parallel.await(writers);

        Recovery.run(lake, TABLE, Job.settings(LEASE));
        List<String> words = new Job(lake).read(TABLE);
        assertThat(namesIn(words)).hasSize(WRITERS.size() * JOBS_EACH).doesNotHaveDuplicates();
        assertThat(Job.readAsOthers(lake, TABLE + "/")).isEqualTo(words);
        assertThat(lake.openUploads()).isEmpty();
    }

    static IntStream fewerSeeds() {
        return seeds().filter(seed -> seed % 3 == 0);
    }

    /** Each writer counts in two days of its own, so listings outlive the other writers' promotions. */
    @ParameterizedTest
    @MethodSource("fewerSeeds")
    void neighboursLoseNoCountAndTheReaderSeesEachPairWhole(int seed) {
        new Job(lake)
                .copy(Job.byDay(TABLE, WriteMode.CREATE), "=", 0, 1, 2, 3, 4, 5)
                .commit();
        // The last two share their days.
        CompletableFuture<List<Boolean>> writers = Parallel.start(() -> Parallel.map(List.of(0, 1, 2, 3), writer -> {
            Random random = new Random(31L * seed + writer);
            IntStream.range(0, JOBS_EACH)
                    .forEach(i -> untilDone(random, store -> count(store, writer + "-" + i, 2 * Math.min(writer, 2))));
            return true;
        }));
        Random random = new Random(seed);
        while (!writers.isDone()) {
            untilDone(random, store -> countIn(new Job(store), 2 * random.nextInt(3)));
        }
        Parallel.await(writers);

        Recovery.run(lake, TABLE, Job.settings(LEASE));
        assertThat(IntStream.of(0, 2, 4).map(day -> countIn(new Job(lake), day)))
                .containsExactly(JOBS_EACH, JOBS_EACH, 2 * JOBS_EACH);
        assertThat(Job.readAsOthers(lake, TABLE + "/")).hasSize(6);
    }

    private static void count(Store store, String run, int day) {
        Job job = new Job(store, Job.settings(LEASE).withRun(run));
        try {
            job.transaction.expect(TABLE);
            job.copy(
                            Job.byDay(TABLE, WriteMode.OVERWRITE_PARTITIONS),
                            "=" + "+".repeat(countIn(job, day) + 1),
                            day,
                            day + 1)
                    .commit();
        } finally {
            job.transaction.abort();
        }
    }

    /** Checks that the day and the next agree, though they are listed one after the other. */
    private static int countIn(Job job, int day) {
        List<String> words = job.read(TABLE + "/d=" + day + "/*");
        assertThat(words).hasSize(1);
        String count = words.getFirst().substring(0, words.getFirst().length() - 1);
        assertThat(job.read(TABLE + "/d=" + (day + 1) + "/*")).containsExactly(count + (day + 1));
        return count.length() - 1;
    }

    private static void write(Store store, String name) {
        Job job = new Job(store, Job.settings(LEASE).withRun(name).withLargeFileBytes(LARGE_BYTES));
        try {
            job.transaction.expect(TABLE);
            String list = job.read(TABLE + "/d=1/*").getFirst();
            job.copy(
                            Job.byDay(TABLE, WriteMode.OVERWRITE_PARTITIONS),
                            list.substring(0, list.length() - 1) + name + ",",
                            1,
                            2)
                    .copy(Job.byDay(TABLE, WriteMode.APPEND), name + ",", 3)
                    .commit();
        } finally {
            job.transaction.abort();
        }
    }

    /** Checks that the three days agree. */
    private static List<String> namesIn(List<String> words) {
        String list = words.getFirst().substring(0, words.getFirst().length() - 1);
        List<String> names = Stream.of(list.substring(1).split(","))
                .filter(name -> !name.isEmpty())
                .sorted()
                .toList();
        List<String> expected = new ArrayList<>(List.of(list + 1, list + 2));
        names.forEach(name -> expected.add(name + ",3"));
        assertThat(words).isEqualTo(expected);
        return names;
    }

    private void untilDone(Random random, Consumer<Store> work) {
        while (true) {
            AtomicBoolean dead = new AtomicBoolean();
            Consumer<WatchedStore.Call> fate = _ -> {
                int roll = random.nextInt(200);
                LockSupport.parkNanos(roll < 2 ? 3 * LEASE.toNanos() : 1000L * roll);
                dead.compareAndSet(false, roll == 2);
                if (dead.get() || roll == 3) {
                    throw new SluiceException(ErrorKind.TRY_AGAIN, "Failed");
                }
            };
            try {
                work.accept(new WatchedStore(lake).before(fate).after(fate));
                return;
            } catch (SluiceException e) {
                assertThat(e.kind()).as("%s", e).isEqualTo(ErrorKind.TRY_AGAIN);
            }
        }
    }
}
