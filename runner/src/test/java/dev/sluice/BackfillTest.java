package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.api.JobReport;
import dev.sluice.api.Request;
import dev.sluice.api.Sluice;
import dev.sluice.api.SluiceFailure;
import dev.sluice.each.ValueList;
import dev.sluice.testkit.s3.Fault;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RecordingProxy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Backfills through the Java API, on MinIO, where values overlap. */
class BackfillTest {
    private static final String APPEND = """
            COPY (SELECT $d::INT AS d, 1 AS v) TO ($lake || '/t') (FORMAT parquet, PARTITION_BY (d), APPEND);""";

    /** Adds one to the day before. A day that is not there yet counts as 0, so missing it is no error. */
    private static final String RUNNING_TOTAL = """
            COPY (SELECT $d::INT AS d, coalesce(max(v), 0) + 1 AS v FROM read_parquet($lake || '/t') WHERE d = $d::INT - 1)
                TO ($lake || '/t') (FORMAT parquet, PARTITION_BY (d), OVERWRITE_PARTITIONS);""";

    private static final String JOIN = """
            COPY (SELECT d, sum(v * factor)::INT AS v FROM read_parquet($lake || '/facts'), read_parquet($lake || '/dim.parquet')
                  WHERE d = $d GROUP BY d)
                TO ($lake || '/t') (FORMAT parquet, PARTITION_BY (d), OVERWRITE_PARTITIONS);
            ASSERT (SELECT count(*) FROM read_parquet($lake || '/t') WHERE d = $d) = 1;""";

    private final MinioServer minio = MinioServer.shared();
    private final RecordingProxy proxy = new RecordingProxy(minio);
    private final String bucket = minio.newBucket();
    private final Sluice sluice = through(proxy.environment());
    private final Sluice direct = through(minio.environment());

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    private static Sluice through(Map<String, String> environment) {
        Sluice.Builder builder = Sluice.builder().threads(1).memory("400MB");
        environment.forEach(builder::environment);
        return builder.build();
    }

    private Request backfill(String sql, String days) {
        return sluice.sql(sql).parameter("lake", "s3://" + bucket).each("d", ValueList.parse(days));
    }

    private void write(String query, String path, String options) {
        direct.sql("COPY (" + query + ") TO 's3://" + bucket + "/" + path + "' (FORMAT parquet" + options + ")")
                .run();
    }

    private void writeInputs() {
        write("SELECT i AS d, 1 AS v FROM range(1, 9) t(i)", "facts", ", PARTITION_BY (d)");
        write("SELECT 1 AS factor", "dim.parquet", "");
    }

    /** The output's values in the order of their days. */
    private String values() {
        StringBuilder text = new StringBuilder();
        direct.sql("SELECT string_agg(v::VARCHAR, '' ORDER BY d) AS v FROM read_parquet('s3://" + bucket + "/t')")
                .query(rows -> text.append(rows.column("v").getString(0)));
        return text.toString();
    }

    private static String outcomes(JobReport report) {
        return report.values().stream()
                .map(value -> value.status().name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
    }

    private static SluiceFailure failureOf(Request request) {
        return catchThrowableOfType(SluiceFailure.class, request::run);
    }

    private static boolean isPromotionOf(RecordingProxy.Request request, int day) {
        return request.headers().containsKey("x-amz-copy-source")
                && request.path().contains("/t/d=" + day + "/");
    }

    private void assertNothingStaged() {
        assertThat(minio.keys(bucket, "_sluice/t/")).containsExactly("_sluice/t/head.json");
    }

    @Test
    void valuesOverlapAndShareTheDimension() {
        writeInputs();
        CountDownLatch laterValueReads = new CountDownLatch(1);
        proxy.inject(request -> request.path().contains("/facts/d=4/"), 1, Fault.before(laterValueReads::countDown));
        proxy.inject(request -> isPromotionOf(request, 2), 1, exchange -> {
            laterValueReads.await();
            exchange.send(exchange.forward());
        });
        JobReport report = backfill(JOIN, "1..8").run();

        assertThat(values()).isEqualTo("11111111");
        assertThat(report.outputs())
                .singleElement()
                .satisfies(output -> assertThat(output.added()).hasSize(8));
        assertThat(report.toString()).contains("\"statements\":16,\"checks_passed\":8,\"rows_published\":8");
        assertThat(proxy.requests())
                .filteredOn(request -> request.isRead() && request.path().endsWith("/dim.parquet"))
                .hasSize(1);
        assertThat(proxy.requests())
                .filteredOn(request ->
                        request.path().endsWith(".staged") && request.method().equals("PUT"))
                .as("none was computed twice")
                .hasSize(8);
        assertNothingStaged();
    }

    @Test
    void aDimensionThatChangesIsNotTakenFromTheCache() {
        writeInputs();
        proxy.inject(
                request -> isPromotionOf(request, 2),
                1,
                Fault.before(() -> write("SELECT 2 AS factor", "dim.parquet", "")));
        proxy.inject(
                request -> isPromotionOf(request, 3),
                1,
                Fault.before(() -> write("SELECT 9 AS d, 3 AS v", "facts", ", PARTITION_BY (d), APPEND")));
        backfill(JOIN, "1..3,9").overlap(1).run();
        assertThat(values()).isEqualTo("1126");
    }

    @Test
    void aValueWhoseInputChangesUnderItStartsAgain() {
        writeInputs();
        proxy.inject(
                request -> request.isRead() && request.path().contains("/facts/d=2/"),
                1,
                Fault.before(
                        () -> write("SELECT 2 AS d, 5 AS v", "facts", ", PARTITION_BY (d), OVERWRITE_PARTITIONS")));
        backfill(JOIN, "1..3").overlap(1).run();
        assertThat(values()).isEqualTo("151");
    }

    @Test
    void eachValueSeesWhatTheOnesBeforeItPublished() {
        write("SELECT 0 AS d, 0 AS v", "t", ", PARTITION_BY (d)");
        backfill(RUNNING_TOTAL, "1..8").run();
        assertThat(values()).isEqualTo("012345678");
        assertNothingStaged();
    }

    @Test
    void soDoesOneThatOnlyListsSingleFiles() {
        backfill(
                        "COPY (SELECT $d::INT AS d, count(*) AS v FROM glob($lake || '/t/*')) TO ($lake || '/t/' || $d || '.parquet')",
                        "0..5")
                .run();
        assertThat(values()).isEqualTo("012345");
    }

    @Test
    void aFailureLeavesTheOthersAndARetryDoesOnlyWhatIsMissing() {
        String job = "CREATE TABLE bad AS FROM read_parquet($lake || '/bad.parquet');" + APPEND
                + "ASSERT $d::INT NOT IN (FROM bad) AS 'good day'";
        write("SELECT 3 AS d", "bad.parquet", "");
        SluiceFailure failure = failureOf(backfill(job, "1..5").runId("r"));
        assertThat(failure.exitCode()).isEqualTo(3);
        assertThat(failure).hasMessageStartingWith("1 of 5 values failed. d=3: The check 'good day' failed");
        assertThat(outcomes(failure.report().orElseThrow()))
                .isEqualTo("succeeded succeeded failed succeeded succeeded");
        assertThat(values()).isEqualTo("1111");

        write("SELECT 0 AS d", "bad.parquet", "");
        assertThat(outcomes(backfill(job, "1..5").runId("r").run()))
                .isEqualTo("skipped skipped succeeded skipped skipped");
        assertThat(values()).isEqualTo("11111");

        proxy.reset();
        backfill(job, "1..5").runId("r").run();
        assertThat(proxy.requests()).singleElement().asString().endsWith("head.json");
        assertNothingStaged();
    }

    @Test
    void nothingIsBuiltOnAGapUnlessAskedFor() {
        write("SELECT 0 AS d, 0 AS v", "t", ", PARTITION_BY (d)");
        String job = "ASSERT $d <> '2';" + RUNNING_TOTAL;
        SluiceFailure failure = failureOf(backfill(job, "1..4"));
        assertThat(failure).hasMessageContaining("2 were not run, since the job reads its own output");
        assertThat(values()).isEqualTo("01");

        failureOf(backfill(job, "1..4").keepGoing(true));
        assertThat(values()).isEqualTo("0112");
    }

    @Test
    void failuresOfTheJobItselfEndItEarly() {
        assertThat(outcomes(failureOf(backfill("SELECT $d, $lake, nothing", "1..5"))
                        .report()
                        .orElseThrow()))
                .isEqualTo("failed failed failed not_run not_run");
        assertThat(outcomes(
                        failureOf(backfill(APPEND + "ASSERT $d <> '2'", "1..4").keepGoing(false))
                                .report()
                                .orElseThrow()))
                .isEqualTo("succeeded failed not_run not_run");
        assertThat(values()).isEqualTo("1");
        assertNothingStaged();
    }

    @Test
    void aCancellationFinishesThePromotionThatHasBegun() {
        Request request = backfill(APPEND, "1..6");
        proxy.inject(sent -> isPromotionOf(sent, 3), 1, Fault.before(request::cancel));
        SluiceFailure failure = failureOf(request);
        assertThat(failure.exitCode()).isEqualTo(143);
        assertThat(outcomes(failure.report().orElseThrow()))
                .isEqualTo("succeeded succeeded succeeded not_run not_run not_run");
        assertThat(values()).isEqualTo("111");
        assertNothingStaged();
    }

    @Test
    void everyValueHasASessionOfItsOwn() {
        String job =
                "CREATE SECRET (TYPE s3, KEY_ID '%s', SECRET '%s'); CREATE TABLE once (i INT); SET memory_limit = '50MB';"
                        .formatted(MinioServer.ACCESS_KEY, MinioServer.SECRET_KEY);
        JobReport report = backfill(job + APPEND, "1..3").run();
        assertThat(report.toString())
                .contains("\"s3_requests\":" + proxy.requests().size() + ",");
        assertThat(values()).isEqualTo("111");
    }

    @Test
    void aValueThatOutgrowsItsShareGetsAllOfTheMemory() {
        String job = """
                COPY (SELECT $d::INT AS d, sign(len(list(hash(i)))) AS v FROM range(CASE WHEN $d = '3' THEN 2000000 ELSE 1 END) t(i))
                    TO ($lake || '/t') (FORMAT parquet, PARTITION_BY (d), APPEND)""";
        String summary = backfill(job, "1..5").overlap(16).run().toString();
        long peak = Long.parseLong(summary.replaceFirst(".*\"peak_data_bytes\":(\\d+).*", "$1"));
        assertThat(peak).as("more than a ninth of the memory for data").isGreaterThan(30_000_000);
        assertThat(values()).isEqualTo("11111");
    }

    @Test
    void aDryRunBindsEveryValueAndShowsOnePlan() {
        writeInputs();
        List<String> plan = backfill(JOIN, "1..3").dryRun().plan();
        assertThat(plan).filteredOn(line -> line.startsWith("d=")).containsExactly("d=1", "d=2", "d=3");
        assertThat(plan).filteredOn(line -> line.contains("writes to")).hasSize(3);
        assertThat(plan.subList(plan.indexOf("d=2"), plan.size())).noneMatch(line -> line.contains("Scan"));
        assertThat(proxy.requests()).allMatch(request -> Set.of("GET", "HEAD").contains(request.method()));
    }

    @Test
    void theSummaryStaysOneShortLine() {
        List<String> values =
                IntStream.range(0, 200).mapToObj(i -> "a-rather-long-name-" + i).toList();
        assertThat(sluice.sql("ASSERT $d <> ''").each("d", values).run().toString())
                .contains(
                        "\"succeeded\":[\"a-rather-long-name-0..a-rather-long-name-199\"]",
                        "\"values_abridged\":\"ranges\"");
        assertThat(failureOf(sluice.sql("ASSERT right($d, 1)::INT % 2 = 0").each("d", values))
                        .report()
                        .orElseThrow()
                        .toString())
                .hasSizeLessThan(4000)
                .contains(
                        "\"values_succeeded\":100",
                        "\"values_failed\":100",
                        "\"failed\":[\"a-rather-long-name-1\",",
                        "\"values_abridged\":\"cut\"");
    }
}
