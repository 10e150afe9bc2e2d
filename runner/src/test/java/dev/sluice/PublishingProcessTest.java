package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.Fault;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RandomFaults;
import dev.sluice.testkit.s3.RecordingProxy;
import dev.sluice.testkit.s3.RecordingProxy.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes against MinIO that are killed, stopped, raced and refused at chosen requests. */
class PublishingProcessTest {
    private static final Map<String, String> QUICK =
            Map.of("JAVA_TOOL_OPTIONS", "-Dsluice.lease.ms=400 -Dsluice.s3.backoff.ms=2");

    private final MinioServer minio = MinioServer.shared();
    private final RecordingProxy proxy = new RecordingProxy(minio);
    private final String bucket = minio.newBucket();
    private final String table = "s3://" + bucket + "/t";

    @TempDir
    Path folder;

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    private Map<String, String> environment(String... more) {
        Map<String, String> environment = new HashMap<>(proxy.environment());
        environment.putAll(QUICK);
        for (int i = 0; i < more.length; i += 2) {
            environment.put(more[i], more[i + 1]);
        }
        return environment;
    }

    private SluiceProcess start(String sql, String... options) {
        return new SluiceProcess(
                environment(),
                sql,
                Stream.concat(Stream.of("run", "-"), Stream.of(options)).toArray(String[]::new));
    }

    /** Writes the value to days 0 and 1. */
    private String copy(int value, String mode) {
        return "COPY (SELECT i AS d, %d AS v FROM range(2) t(i)) TO '%s' (FORMAT parquet, PARTITION_BY (d), %s);"
                .formatted(value, table, mode);
    }

    /** The values of both days as DuckDB finds them, in order. */
    private String values() throws IOException {
        Path copy = Files.createTempDirectory(folder, "t");
        minio.download(bucket, "t/", copy);
        try (DuckDb duck = new DuckDb()) {
            return duck.rows("SELECT string_agg(v, '' ORDER BY d, v) FROM '" + copy + "/*/*.parquet'")
                    .getFirst()
                    .getFirst();
        }
    }

    private void assertNothingStaged() {
        assertThat(minio.keys(bucket, "_sluice/")).containsExactly("_sluice/t/head.json");
    }

    private static boolean isCopy(Request request) {
        return request.headers().containsKey("x-amz-copy-source");
    }

    private static boolean isStaging(Request request) {
        return request.path().endsWith(".staged");
    }

    /** Runs a job whose first such request meets the fault. */
    private SluiceProcess.Result disturb(
            Predicate<Request> at, Function<Process, Fault> fault, String sql, String... options) {
        CompletableFuture<Process> process = new CompletableFuture<>();
        proxy.inject(at, 1, exchange -> fault.apply(process.join()).apply(exchange));
        SluiceProcess job = start(sql, options);
        process.complete(job.process());
        return job.await();
    }

    private static Fault kill(Process process) {
        return _ -> process.destroyForcibly().waitFor();
    }

    @Test
    void aKilledAppendLandsOnceUnderItsRunId() throws IOException {
        String job = copy(1, "APPEND") + "ASSERT (SELECT count(*) FROM read_parquet('" + table + "')) = 2";
        assertThat(disturb(PublishingProcessTest::isCopy, PublishingProcessTest::kill, job, "--run-id", "r")
                        .exitCode())
                .isEqualTo(137);

        assertThat(start(job, "--run-id", "r").await().succeeded().summary())
                .containsAllEntriesOf(
                        Map.of("outputs_skipped", "1", "rows_published", "0", "run_id", "r", "checks_passed", "1"));
        assertThat(values()).isEqualTo("11");
        start(copy(2, "APPEND"), "--run-id", "r").await().succeeded();
        assertThat(values()).as("another job under the same id").isEqualTo("1212");
        assertNothingStaged();
    }

    @Test
    void recoverFinishesAKilledRunAndSweepsAnother() throws IOException {
        start(copy(1, "OVERWRITE")).await().succeeded();
        disturb(PublishingProcessTest::isStaging, PublishingProcessTest::kill, copy(2, "OVERWRITE"));
        disturb(request -> request.query().startsWith("delete"), PublishingProcessTest::kill, copy(3, "OVERWRITE"));
        assertThat(values()).isEqualTo("1313");

        assertThat(SluiceProcess.run(environment(), "recover", table)
                        .succeeded()
                        .out())
                .contains("closed an open promotion");
        assertThat(values()).isEqualTo("33");
        assertNothingStaged();
    }

    @Test
    void aCastThatFailsLateInALargeFileLeavesTheOldDataAndNoUpload() throws IOException {
        start(copy(1, "OVERWRITE")).await().succeeded();
        List<String> before = minio.keys(bucket, "");
        String job =
                ("COPY (SELECT random() AS r, (CASE WHEN i = 3599999 THEN 'x' ELSE '2' END)::INT AS v FROM range(3600000) t(i))"
                                + " TO '%s/d=0/' (FORMAT parquet, ROW_GROUP_SIZE 1200000, OVERWRITE)")
                        .formatted(table);
        start(job, "--threads", "1").await().failedWith(4, "'x'");

        assertThat(proxy.requests())
                .filteredOn(request ->
                        request.method().equals("POST") && request.query().startsWith("uploads"))
                .isNotEmpty()
                .allSatisfy(request -> assertThat(
                                minio.openUploads(bucket, request.path().substring(bucket.length() + 2)))
                        .isEmpty());
        assertThat(minio.keys(bucket, "")).isEqualTo(before);
        assertThat(values()).isEqualTo("11");
    }

    @Test
    void recoverSweepsTheTemporaryFilesOfARunKilledInALocalFolder() throws IOException, InterruptedException {
        String destination = folder + "/t/";
        SluiceProcess job =
                start("COPY (SELECT 1 AS v FROM range(100000000000)) TO '" + destination + "' (FORMAT parquet)");
        while (job.process().isAlive() && !isWritingStagedFile()) {
            Thread.sleep(10);
        }
        job.process().destroyForcibly().waitFor();
        assertThat(isWritingStagedFile()).as(job.errSoFar()).isTrue();

        SluiceProcess.run(environment(), "recover", destination).succeeded();
        assertThat(folder).isEmptyDirectory();
    }

    private boolean isWritingStagedFile() {
        String[] names = folder.resolve("_sluice/t").toFile().list();
        return names != null && Stream.of(names).anyMatch(name -> name.matches(".*\\.staged-.*\\.tmp"));
    }

    @Test
    void sigtermCleansUpBeforePromotionAndFinishesDuringIt() throws IOException {
        SluiceProcess.Result during = disturb(
                PublishingProcessTest::isCopy,
                process -> exchange -> {
                    process.destroy();
                    Thread.sleep(300);
                    exchange.send(exchange.forward());
                },
                copy(1, "OVERWRITE"));
        assertThat(during.succeeded().summary()).containsEntry("rows_published", "2");

        String slow = copy(2, "OVERWRITE") + "SELECT sum(i % 7) FROM range(100000000000) t(i)";
        SluiceProcess.Result before =
                disturb(PublishingProcessTest::isStaging, process -> Fault.before(process::destroy), slow);
        assertThat(before.failedWith(143, "signal").summary()).containsEntry("exit_code", "143");
        assertThat(values()).isEqualTo("11");
        assertNothingStaged();
    }

    @Test
    void racingJobsThatReadWhatTheyReplaceLoseNoUpdate() throws IOException {
        start(copy(0, "OVERWRITE")).await().succeeded();
        String increment =
                "COPY (SELECT d, v + 1 AS v FROM read_parquet('%1$s')) TO '%1$s' (FORMAT parquet, PARTITION_BY (d), REPLACE_WHERE (d < 2))"
                        .formatted(table);
        List<String> waiting = new ArrayList<>(List.of("a", "b", "c"));
        while (!waiting.isEmpty()) {
            Map<String, SluiceProcess> round =
                    waiting.stream().collect(Collectors.toMap(id -> id, id -> start(increment, "--run-id", id)));
            round.values()
                    .forEach(job -> assertThat(job.await().exitCode())
                            .as(job.await().err())
                            .isIn(0, 75));
            waiting.removeIf(id -> round.get(id).await().exitCode() == 0);
        }
        assertThat(values()).isEqualTo("33");
    }

    @Test
    void aTenthOfTheRequestsFailingChangesNothing() throws IOException {
        RandomFaults faults = new RandomFaults(0.1, 7, false);
        proxy.inject(_ -> true, Integer.MAX_VALUE, faults);
        String job =
                ("COPY (SELECT i %% 20 AS k, i FROM range(1000) t(i)) TO '%1$s2' (FORMAT parquet, PARTITION_BY (k), OVERWRITE);"
                                + "COPY (SELECT k %% 2 AS d, sum(i) AS v FROM read_parquet('%1$s2') GROUP BY 1) TO '%1$s' (FORMAT parquet, PARTITION_BY (d), OVERWRITE_PARTITIONS)")
                        .formatted(table);
        for (int run = 0; run < 2; run++) {
            start(job).await().succeeded();
            assertThat(values()).isEqualTo("249500" + "250000");
            assertThat(minio.keys(bucket, "t2/")).hasSize(20);
        }
        assertThat(faults.injected()).isGreaterThan(5);
    }

    @Test
    void aCopyThatAlwaysFailsInsideA200LeavesTheOldData() throws IOException {
        start(copy(1, "OVERWRITE")).await().succeeded();
        proxy.inject(
                request -> isCopy(request) && request.path().contains("d=1"),
                Integer.MAX_VALUE,
                Fault.error(200, "InternalError"));
        start(copy(2, "OVERWRITE")).await().failedWith(75, "InternalError");
        assertThat(values()).isEqualTo("11");
        assertNothingStaged();
    }

    @Test
    void anInputThatIsReplacedAfterItsFooterWasReadPublishesNothing() throws IOException {
        Path input = folder.resolve("in.parquet");
        try (DuckDb duck = new DuckDb()) {
            duck.execute("COPY (SELECT hash(i) AS v FROM range(100000) t(i)) TO '" + input + "'");
        }
        byte[] bytes = Files.readAllBytes(input);
        minio.put(bucket, "in.parquet", bytes);
        bytes[100]++;
        AtomicInteger reads = new AtomicInteger();
        proxy.inject(
                request -> request.range() != null && reads.incrementAndGet() == 2,
                1,
                Fault.before(() -> minio.put(bucket, "in.parquet", bytes)));
        start("COPY (FROM 's3://" + bucket + "/in.parquet') TO '" + table + ".parquet'")
                .await()
                .failedWith(75, "in.parquet", "replaced");
        assertThat(minio.keys(bucket, "")).containsExactly("in.parquet");
    }

    @Test
    void aStoreThatIgnoresConditionsIsRefusedUnlessThereIsOneWriter() throws IOException {
        proxy.inject(
                request ->
                        request.path().endsWith(".alive") && request.headers().containsKey("If-Match"),
                Integer.MAX_VALUE,
                Fault.reply(200, Map.of("ETag", List.of("\"1\"")), ""));
        start(copy(1, "OVERWRITE")).await().failedWith(2, "ignores conditional writes", "--single-writer");
        assertThat(minio.keys(bucket, "")).isEmpty();
        start(copy(1, "OVERWRITE"), "--single-writer").await().succeeded();
        assertThat(values()).isEqualTo("11");
    }

    @Test
    void sendsTheHeadersOfKmsAndRequesterPays() throws IOException {
        Map<String, String> policy =
                environment("SLUICE_S3_KMS_KEY_ID", MinioServer.KMS_KEY, "SLUICE_S3_REQUESTER_PAYS", "true");
        String large = "COPY (SELECT random() AS h FROM range(1200000) t(i)) TO '" + table + ".parquet';";
        SluiceProcess.runJob(policy, copy(1, "OVERWRITE") + large).succeeded();
        String again =
                ("COPY (SELECT d, v + 1 AS v FROM read_parquet('%1$s')) TO '%1$s' (FORMAT parquet, PARTITION_BY (d), OVERWRITE);"
                                + "COPY (FROM '%1$s.parquet' LIMIT 1) TO '%1$s.parquet'")
                        .formatted(table);
        SluiceProcess.runJob(policy, again).succeeded();

        assertThat(values()).isEqualTo("22");
        assertThat(proxy.requests())
                .anyMatch(request -> request.query().contains("partNumber=2"))
                .allSatisfy(request -> {
                    assertThat(request.headers().getFirst("x-amz-request-payer"))
                            .isEqualTo("requester");
                    boolean startsObject = request.method().equals("PUT")
                            ? request.query().isEmpty()
                            : request.query().startsWith("uploads");
                    assertThat(request.headers().containsKey("x-amz-server-side-encryption"))
                            .as("%s", request)
                            .isEqualTo(startsObject);
                });
        assertThat(minio.keys(bucket, ""))
                .allSatisfy(key -> assertThat(minio.client()
                                .headObject(request -> request.bucket(bucket).key(key))
                                .ssekmsKeyId())
                        .contains(MinioServer.KMS_KEY));
    }

    @Test
    void takesARoleWithAWebIdentityToken() throws IOException {
        String credentials = """
                <AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><AssumeRoleWithWebIdentityResult>
                <Credentials><AccessKeyId>role-key</AccessKeyId><SecretAccessKey>role-secret</SecretAccessKey><SessionToken>session</SessionToken>
                <Expiration>2100-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>""";
        proxy.inject(request -> request.path().equals("/"), 1, Fault.reply(200, Map.of(), credentials));
        proxy.inject(_ -> true, Integer.MAX_VALUE, Fault.error(403, "AccessDenied"));
        Map<String, String> role = environment(
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                        Files.writeString(folder.resolve("token"), "token").toString(),
                "AWS_ROLE_ARN", "arn:aws:iam::123456789012:role/job",
                "AWS_ENDPOINT_URL_STS", proxy.endpoint().toString());
        role.keySet().removeAll(List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"));

        SluiceProcess.runJob(role, "FROM '" + table + ".parquet'").failedWith(2, "t.parquet");
        assertThat(proxy.requests().getLast().headers().getFirst("Authorization"))
                .contains("Credential=role-key/");
        assertThat(proxy.requests().getLast().headers().getFirst("x-amz-security-token"))
                .isEqualTo("session");
    }

    @Test
    void noSecretReachesALogAnErrorAPlanOrAReport() throws IOException {
        String job = "CREATE SECRET (TYPE s3, KEY_ID '" + MinioServer.ACCESS_KEY + "', SECRET $secret); ";
        String work = copy(1, "OVERWRITE") + " EXPLAIN FROM read_parquet('" + table + "'); ASSERT 1 = 2";
        List<String> right = List.of("--param", "secret=" + MinioServer.SECRET_KEY);
        Map<List<String>, Integer> runs = Map.of(
                Stream.concat(right.stream(), Stream.of("--run-id", "r")).toList(), 3,
                Stream.concat(right.stream(), Stream.of("--dry-run")).toList(), 0,
                List.of("--param", "secret=" + MinioServer.SECRET_KEY + "-wrong"), 2);
        for (var run : runs.entrySet()) {
            Path report = folder.resolve("report" + run.getValue());
            SluiceProcess.Result result = start(
                            job + work,
                            Stream.concat(run.getKey().stream(), Stream.of("--report", report.toString()))
                                    .toArray(String[]::new))
                    .await();
            assertThat(result.exitCode()).as(result.err()).isEqualTo(run.getValue());
            assertThat(result.out() + result.err() + Files.readString(report))
                    .doesNotContain(MinioServer.SECRET_KEY, MinioServer.ACCESS_KEY);
        }
    }
}
