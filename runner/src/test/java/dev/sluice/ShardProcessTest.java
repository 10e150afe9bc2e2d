package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.Sluice;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RecordingProxy;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --each} and {@code --shard} through real processes. */
class ShardProcessTest {
    private static final int SHARDS = 4;
    private static final int DAYS = 24;

    /** Appending shows a value that lands twice, and the checks read the dataset while others publish to it. */
    private static final String JOB = """
            COPY (SELECT d, k, sum(v) AS v FROM read_parquet($lake || '/facts') WHERE d = $d GROUP BY ALL)
                TO ($lake || '/' || $out) (FORMAT parquet, PARTITION_BY (d), APPEND);
            ASSERT (SELECT count(*) FROM read_parquet($lake || '/' || $out) WHERE d = $d) = 3;""";

    private final MinioServer minio = MinioServer.shared();
    private final String bucket = minio.newBucket();

    @TempDir
    Path folder;

    private SluiceProcess shard(int index, RecordingProxy proxy) {
        Map<String, String> environment = new HashMap<>(proxy.environment());
        environment.put("JAVA_TOOL_OPTIONS", "-Dsluice.lease.ms=2000");
        environment.put(index % 2 == 0 ? "JOB_COMPLETION_INDEX" : "AWS_BATCH_JOB_ARRAY_INDEX", String.valueOf(index));
        return new SluiceProcess(
                environment,
                JOB,
                "run",
                "-",
                "--param=lake=s3://" + bucket,
                "--param=out=sharded",
                "--each=d=1.." + DAYS,
                "--shard=auto/" + SHARDS,
                "--run-id=backfill",
                "--threads=1");
    }

    @Test
    void fourShardsWithOneKilledAndRetriedPublishWhatASingleRunWould() {
        Sluice.Builder builder = Sluice.builder();
        minio.environment().forEach(builder::environment);
        Sluice sluice = builder.build();
        sluice.sql("""
                COPY (SELECT 1 + i // 30 AS d, i % 3 AS k, i AS v FROM range(30 * $days::INT) t(i)) TO ($lake || '/facts') (FORMAT parquet, PARTITION_BY (d));
                COPY (SELECT d, k, sum(v) AS v FROM read_parquet($lake || '/facts') GROUP BY ALL) TO ($lake || '/single') (FORMAT parquet, PARTITION_BY (d))""")
                .parameter("lake", "s3://" + bucket)
                .parameter("days", String.valueOf(DAYS))
                .run();

        try (RecordingProxy proxy = new RecordingProxy(minio)) {
            // Day 10 is the third of shard 1, which dies holding the lease.
            CompletableFuture<Process> victim = new CompletableFuture<>();
            proxy.inject(
                    request -> request.path().contains("/sharded/d=10/"),
                    1,
                    _ -> victim.join().destroyForcibly().waitFor());
            List<SluiceProcess> shards = IntStream.range(0, SHARDS)
                    .mapToObj(index -> shard(index, proxy))
                    .toList();
            victim.complete(shards.get(1).process());
            assertThat(shards.get(1).await().exitCode()).isEqualTo(137);

            SluiceProcess.Result retry = shard(1, proxy).await().succeeded();
            assertThat(retry.summary())
                    .containsAllEntriesOf(Map.of("shard", "1/4", "values_skipped", "3", "values_succeeded", "3"));
            assertThat(retry.out()).contains("\"succeeded\":[\"14\",\"18\",\"22\"],\"skipped\":[\"2\",\"6\",\"10\"]");
            for (int index : List.of(0, 2, 3)) {
                SluiceProcess.Result result = shards.get(index).await().succeeded();
                assertThat(result.summary()).containsEntry("values_succeeded", "6");
                assertThat(result.err()).doesNotContain("Starting again");
            }
        }

        try (DuckDb duck = new DuckDb()) {
            assertThat(rows(duck, "sharded")).hasSize(3 * DAYS).isEqualTo(rows(duck, "single"));
        }
    }

    private List<List<String>> rows(DuckDb duck, String dataset) {
        minio.download(bucket, dataset + "/", folder.resolve(dataset));
        return duck.rows("SELECT d, k, v FROM '" + folder.resolve(dataset) + "/*/*.parquet' ORDER BY ALL");
    }

    @Test
    void aFailedValueReachesTheSummaryTheReportAndTheMetrics() {
        SluiceProcess.Result result = SluiceProcess.runJob(
                        Map.of(),
                        "COPY (SELECT $day::DATE AS dt, 1 AS v) TO '" + folder
                                + "/t' (FORMAT parquet, PARTITION_BY (dt), OVERWRITE); ASSERT $day <> '2026-02-01'",
                        "--each",
                        "day=2026-01-31..2026-02-02",
                        "--report",
                        folder + "/report.json",
                        "--emf",
                        "Sluice")
                .failedWith(3, "day=2026-02-01: Failed (2 of 3)", "This replaced what the value before it wrote");
        assertThat(result.out())
                .contains(
                        "\"values_failed\":1.0",
                        "\"values\":{\"succeeded\":[\"2026-01-31\",\"2026-02-02\"],\"skipped\":[],\"failed\":[\"2026-02-01\"],\"not_run\":[]}");
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.rows(
                            "SELECT concat_ws(' ', v.value, v.status, v.exit_code, v.rows_published) FROM (SELECT unnest(\"values\") AS v FROM '"
                                    + folder + "/report.json')"))
                    .containsExactly(
                            List.of("2026-01-31 succeeded 1"),
                            List.of("2026-02-01 failed 3 0"),
                            List.of("2026-02-02 succeeded 1"));
        }
    }

    @Test
    void aValueCannotAlsoBeAParameter() {
        assertThat(SluiceProcess.runJob(Map.of(), "SELECT $d", "--each", "d=1", "--param", "D=2")
                        .failedWith(2, "Both --each and --param")
                        .summary())
                .containsEntry("status", "failed");
        SluiceProcess.runJob(Map.of(), "SELECT 1", "--shard", "0/2").failedWith(2, "need --each");
    }
}
