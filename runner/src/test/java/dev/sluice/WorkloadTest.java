package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RecordingProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The benchmark's jobs, unchanged, as real processes against MinIO on a small lake. */
class WorkloadTest {
    private static final String BUCKET = "acme-lake";
    private static final String DAY = "orders/dt=2026-05-08/";

    @TempDir
    static Path lake;

    private static MinioServer minio;
    private static DuckDb duck;

    /** Each file has three row groups, and the middle one holds no completed order. */
    @BeforeAll
    static void buildLake() throws IOException {
        duck = new DuckDb();
        write(
                "SELECT i AS customer_id, 'c' || i AS name, ['US','DE','JP',NULL][1 + i % 4] AS country_code FROM range(9000) t(i)",
                "dim/customers/part-0.parquet");
        write(
                "SELECT i AS product_id, 'category-' || i % 7 AS category FROM range(500) t(i)",
                "dim/products/part-0.parquet");
        List<String> days = List.of(
                "2026-03-31", "2026-04-01", "2026-05-07", "2026-05-08", "2026-05-09", "2026-06-29", "2026-06-30");
        for (int file = 0; file < 2 * days.size(); file++) {
            write(
                    """
                    SELECT (hash(i, %1$d) %% 100000)::BIGINT AS order_id, (hash(i, %1$d, 1) %% 10000)::BIGINT AS customer_id,
                        (hash(i, 2) %% 520)::BIGINT AS product_id,
                        TIMESTAMP '%2$s' + to_seconds(2 * i + %1$d %% 2) AS order_ts,
                        CASE WHEN i // 4096 = 1 OR i %% 9 = 0 THEN 'cancelled' ELSE 'completed' END AS status,
                        (hash(i, %1$d, 3) %% 50000 / 100)::DECIMAL(12,2) AS amount_usd, (1 + i %% 5)::INT AS quantity,
                        ['web','ios','store'][1 + i %% 3] AS channel, md5(i::VARCHAR) AS session_id
                    FROM range(12288) t(i)""".formatted(file, days.get(file / 2)),
                    "orders/dt=" + days.get(file / 2) + "/part-" + file % 2 + ".parquet");
        }
        minio = MinioServer.shared();
        minio.upload(lake, minio.createBucket(BUCKET), "");
    }

    private static void write(String query, String name) throws IOException {
        Files.createDirectories(lake.resolve(name).getParent());
        duck.execute("COPY (" + query + ") TO '" + lake.resolve(name) + "' (ROW_GROUP_SIZE 4096)");
    }

    @AfterAll
    static void closeOracle() {
        duck.close();
    }

    private static Path job(String name) {
        return SluiceProcess.PROJECT.resolve("bench/jobs/" + name + ".sql");
    }

    @ParameterizedTest
    @ValueSource(strings = {"daily", "backfill", "customers", "nightly"})
    void givesDuckDbsRowsAndARerunLeavesEachOnce(String name, @TempDir Path folder) throws IOException {
        Path expected = Files.createDirectory(folder.resolve("expected"));
        duck.execute(Files.readString(job(name))
                .replace("s3://acme-lake/out", expected.toString())
                .replace("s3://acme-lake", lake.toString()));

        for (int run = 0; run < 2; run++) {
            SluiceProcess.run(minio.environment(), "run", job(name).toString()).succeeded();
            Path actual = folder.resolve("run" + run);
            minio.download(BUCKET, "out/", actual);
            assertThat(contentOf(actual, name)).isEqualTo(contentOf(expected, name));
        }
    }

    /** DuckDB stores a sum of integers as DOUBLE, and Sluice exactly. */
    private static DuckDb.Result contentOf(Path out, String name) {
        String files = out + "/" + name + (name.equals("customers") ? ".parquet" : "/**/*.parquet");
        return duck.query("SELECT * " + (name.equals("nightly") ? "REPLACE (units::BIGINT AS units)" : "") + " FROM '"
                + files + "' ORDER BY ALL");
    }

    @Test
    void dailyOpensOnlyItsDayAndFetchesNoRowGroupThatStatisticsRuleOut() {
        List<RecordingProxy.Request> requests;
        try (RecordingProxy proxy = new RecordingProxy(minio)) {
            SluiceProcess.run(proxy.environment(), "run", job("daily").toString())
                    .succeeded();
            requests = proxy.requests();
        }

        assertThat(requests.stream()
                        .filter(request -> request.isList() && request.query().contains("prefix=orders")))
                .as("the days, and then that day's files")
                .hasSize(2)
                .anyMatch(request -> request.query().contains("prefix=" + DAY));
        Map<String, List<RecordingProxy.Request>> reads = requests.stream()
                .filter(request -> request.path().startsWith("/" + BUCKET + "/orders/"))
                .collect(Collectors.groupingBy(request -> request.path().substring(BUCKET.length() + 2)));
        assertThat(reads).containsOnlyKeys(DAY + "part-0.parquet", DAY + "part-1.parquet");
        reads.forEach((key, ofFile) -> {
            List<String> pruned = duck.rows(
                            "SELECT min(coalesce(dictionary_page_offset, data_page_offset)), sum(total_compressed_size)"
                                    + " FROM parquet_metadata('" + lake.resolve(key) + "') WHERE row_group_id = 1")
                    .getFirst();
            long start = Long.parseLong(pruned.get(0));
            long end = start + Long.parseLong(pruned.get(1));
            assertThat(ofFile).as("the footer and two row groups").hasSize(3).allSatisfy(request -> {
                String[] range = request.range().substring("bytes=".length()).split("-", 2);
                assertThat(Long.parseLong(range[1]) < start || Long.parseLong(range[0]) >= end)
                        .as("%s", request)
                        .isTrue();
            });
        });
    }

    @Test
    void aJoinOnThePartitionKeyPrunesFiles() {
        try (RecordingProxy proxy = new RecordingProxy(minio)) {
            String sql =
                    "SELECT count(*) FROM 's3://acme-lake/orders/**/*.parquet' JOIN (VALUES (DATE '2026-03-31'), (DATE '2026-05-08')) d(dt) USING (dt)";
            assertThat(SluiceProcess.run(proxy.environment(), "sql", "--format", "csv", sql)
                            .succeeded()
                            .out())
                    .endsWith("\n" + 4 * 12288 + "\n");
            assertThat(proxy.requests().stream()
                            .map(RecordingProxy.Request::path)
                            .filter(path -> path.contains("/orders/dt=")))
                    .isNotEmpty()
                    .allMatch(path -> path.contains("2026-03-31") || path.contains("2026-05-08"));
        }
    }

    @Test
    void theExampleJobRunsFromS3WithASecretInPlaceOfTheEnvironment() throws IOException {
        String secret =
                "CREATE SECRET (TYPE s3, KEY_ID '%s', SECRET '%s', ENDPOINT '%s', URL_STYLE 'path', USE_SSL false);\n"
                        .formatted(
                                MinioServer.ACCESS_KEY,
                                MinioServer.SECRET_KEY,
                                minio.endpoint().getAuthority());
        String sql = Files.readString(SluiceProcess.PROJECT.resolve("jobs/daily_revenue.sql"));
        SluiceProcess.Result result = SluiceProcess.runJob(
                        Map.of(), secret + sql, "--param", "lake=s3://acme-lake", "--param", "run_date=2026-05-08")
                .succeeded();
        assertThat(result.summary())
                .containsAllEntriesOf(Map.of("status", "succeeded", "rows_published", "4", "checks_passed", "1"));
        assertThat(result.out() + result.err()).doesNotContain(MinioServer.SECRET_KEY);

        minio.put(BUCKET, "jobs/daily.sql", sql.getBytes(StandardCharsets.UTF_8));
        SluiceProcess.run(
                        minio.environment(),
                        "run",
                        "s3://acme-lake/jobs/daily.sql",
                        "--param",
                        "lake=s3://acme-lake",
                        "--param",
                        "run_date=2026-05-09")
                .succeeded();
        assertThat(minio.keys(BUCKET, "daily_revenue/")).hasSize(2);
    }

    @Test
    void eachKindOfFailureHasItsExitCodeAndLeavesTheDestinationAsItWas() throws IOException {
        String bucket = minio.newBucket();
        byte[] whole = Files.readAllBytes(lake.resolve(DAY + "part-0.parquet"));
        minio.put(bucket, "cut/a.parquet", whole);
        minio.put(bucket, "cut/b.parquet", Arrays.copyOf(whole, whole.length / 2));
        String copy = "COPY (%s) TO 's3://" + bucket
                + "/out' (FORMAT parquet, PARTITION_BY (channel), OVERWRITE_PARTITIONS);\n";
        String good = "FROM 's3://" + bucket + "/cut/a.parquet'";
        SluiceProcess.runJob(minio.environment(), copy.formatted(good)).succeeded();
        List<String> before = minio.keys(bucket, "");

        int closedPort;
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }
        SluiceProcess refused = new SluiceProcess(
                MinioServer.environment(URI.create("http://127.0.0.1:" + closedPort)),
                copy.formatted(good),
                "run",
                "-");

        // Each has staged a sound COPY by the time it fails.
        String first = copy.formatted(good + " LIMIT 10");
        SluiceProcess.runJob(minio.environment(), first + "SELECT amount " + good)
                .failedWith(2, "amount", "line 2, column 8");
        SluiceProcess.runJob(minio.environment(), first + "SELEKT 1").failedWith(2, "line 2, column 1");
        SluiceProcess.runJob(minio.environment(), first + "FROM 's3://" + bucket + "/none/*.parquet'")
                .failedWith(4, "none/*.parquet");
        SluiceProcess.runJob(minio.environment(), copy.formatted("FROM 's3://" + bucket + "/cut/*.parquet'"))
                .failedWith(4, "cut/b.parquet", "cut short");
        SluiceProcess.runJob(
                        minio.environment(),
                        copy.formatted(
                                "SELECT channel, (CASE WHEN order_ts > '2026-05-08 06:49:33' THEN session_id ELSE '1' END)::INT "
                                        + good))
                .failedWith(4, "line 1");
        SluiceProcess.runJob(minio.environment(), copy.formatted(good + " WHERE quantity > 9"))
                .failedWith(3, "ALLOW_EMPTY");
        SluiceProcess.Result check = SluiceProcess.runJob(minio.environment(), first + "ASSERT 1 > 2 AS 'it adds up'")
                .failedWith(3, "it adds up");
        assertThat(check.summary())
                .containsAllEntriesOf(Map.of("status", "failed", "exit_code", "3", "rows_published", "0"));
        refused.await().failedWith(75, "127.0.0.1:" + closedPort, "refused");

        assertThat(minio.keys(bucket, "")).isEqualTo(before);
    }

    @Test
    void aThousandSmallPartitionsGoToS3OnASmallBudget() {
        String bucket = minio.newBucket();
        String job = "SET memory_limit = '128MB'; COPY (SELECT i % 1000 AS k, i FROM range(10000) t(i)) TO 's3://"
                + bucket + "/out' (FORMAT parquet, PARTITION_BY (k))";
        assertThat(SluiceProcess.runJob(minio.environment(), job).succeeded().summary())
                .containsEntry("rows_published", "10000");
        assertThat(minio.keys(bucket, "out/")).hasSize(1000);
    }
}
