package dev.sluice.publish;

import static dev.sluice.publish.Job.byDay;
import static dev.sluice.publish.Job.whole;

import dev.sluice.dataset.MemoryStore;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** A job for each way of replacing, with the words that readers see before it and after it. */
enum Scenario {
    CREATE("", "new1 new2", job -> job.copy(table(WriteMode.CREATE), "new", 1, 2)),
    OVERWRITE_PARTITIONS("new1 new2 new4 old3", job -> job.copy(table(WriteMode.OVERWRITE_PARTITIONS), "new", 1, 2, 4)),
    OVERWRITE_OR_IGNORE("new1 new2 old3", job -> job.copy(table(WriteMode.OVERWRITE_OR_IGNORE), "new", 1, 2)),
    REPLACE_WHERE("new1 old3", job -> job.copy(Job.daysWhere(Scenario.TABLE, day -> day <= 2), "new", 1)),
    OVERWRITE("new1 new4", job -> job.copy(table(WriteMode.OVERWRITE), "new", 1, 4)),
    APPEND("new1 new4 old1 old2 old3", job -> job.copy(table(WriteMode.APPEND), "new", 1, 4)),
    READ_AND_REPLACE(
            "old1+1 old1+2 old3",
            job -> job.copy(
                    table(WriteMode.OVERWRITE_PARTITIONS),
                    job.read(Scenario.TABLE + "/d=1/*").getFirst() + "+",
                    1,
                    2)),
    FILE("old", "new", job -> job.copyWhole(whole(Scenario.ONE_FILE, WriteMode.CREATE), "new")),
    READ_AND_REPLACE_FILE(
            "old",
            "old+",
            job -> job.copyWhole(
                    whole(Scenario.ONE_FILE, WriteMode.CREATE),
                    job.read(Scenario.ONE_FILE).getFirst() + "+")),
    SMALL_AND_LARGE(
            "new1 new10 new11 old2 old3", job -> job.copy(table(WriteMode.OVERWRITE_PARTITIONS), "new", 1, 10, 11)),
    LARGE_FILE("old", "large", job -> job.copyWhole(whole(Scenario.ONE_FILE, WriteMode.CREATE), "large")),
    READ_AND_REPLACE_LARGE_FILE(
            "old",
            "old++",
            job -> job.copyWhole(
                    whole(Scenario.ONE_FILE, WriteMode.CREATE),
                    job.read(Scenario.ONE_FILE).getFirst() + "++"));

    static final String LAKE = "s3://lake/";
    static final String TABLE = LAKE + "t";
    static final String ONE_FILE = LAKE + "f.parquet";

    private final String before;
    private final String after;

    @SuppressWarnings("ImmutableEnumChecker") // They hold no state.
    private final Consumer<Job> statements;

    Scenario(String after, Consumer<Job> statements) {
        this("old1 old2 old3", after, statements);
    }

    Scenario(String before, String after, Consumer<Job> statements) {
        this.before = before;
        this.after = after;
        this.statements = statements;
    }

    private static Destination table(WriteMode mode) {
        return byDay(TABLE, mode);
    }

    List<String> before() {
        return before.isEmpty() ? List.of() : List.of(before.split(" "));
    }

    List<String> after() {
        return List.of(after.split(" "));
    }

    boolean isFile() {
        return name().endsWith("FILE");
    }

    boolean hasHead() {
        return this != FILE && this != LARGE_FILE;
    }

    String destination() {
        return isFile() ? ONE_FILE : TABLE;
    }

    MemoryStore newLake() {
        MemoryStore store = new MemoryStore(1000);
        before().forEach(word ->
                Job.put(store, isFile() ? ONE_FILE : TABLE + "/d=" + word.substring(3) + "/data_0.parquet", word));
        return store;
    }

    /** Only the jobs that would be applied twice get a run id, so that the others show that they need none. */
    void run(Store store, Duration lease) {
        boolean needsRunId = List.of(
                        CREATE, APPEND, READ_AND_REPLACE, READ_AND_REPLACE_FILE, READ_AND_REPLACE_LARGE_FILE)
                .contains(this);
        PublishSettings settings = Job.settings(lease).withRun(needsRunId ? "run" : "");
        Job job = new Job(store, name().contains("LARGE") ? settings.withLargeFileBytes("large".length()) : settings);
        try {
            job.transaction.expect(destination());
            statements.accept(job);
            job.commit();
        } finally {
            job.transaction.abort();
        }
    }
}
