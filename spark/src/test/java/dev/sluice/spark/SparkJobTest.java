package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.s3.Folders;
import dev.sluice.testkit.s3.MinioServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole jobs, from the command line on real Spark, publish the files that our engine does. */
class SparkJobTest {
    private static final String LOCAL = "local[2]";
    private static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";
    private static final List<String> WORKLOADS = List.of("daily", "backfill", "customers", "nightly", "dedupe");

    private static final String LAKE = """
            COPY (SELECT i AS customer_id, ['US', 'DE', 'JP', NULL][1 + i % 4] AS country_code FROM range(900) t(i)) TO 'lake/dim/customers/0.parquet';
            COPY (SELECT i AS product_id, 'category-' || i % 7 AS category FROM range(50) t(i)) TO 'lake/dim/products/0.parquet';
            COPY (SELECT (hash(i) % 20000)::BIGINT AS order_id, (hash(i, 1) % 1000)::BIGINT AS customer_id, (hash(i, 2) % 52)::BIGINT AS product_id,
                    ['2026-03-31', '2026-04-01', '2026-05-08', '2026-05-09', '2026-06-29'][1 + i % 5]::DATE AS dt, dt + to_seconds(i) AS order_ts,
                    IF(i % 9 = 0, 'cancelled', 'completed') AS status, (hash(i, 3) % 50000 / 100)::DECIMAL(12,2) AS amount_usd, (1 + i % 6)::INT AS quantity,
                    ['web', 'ios', 'store'][1 + i % 3] AS channel, md5(i::VARCHAR) AS session_id
                FROM range(30000) t(i)) TO 'lake/orders' (FORMAT parquet, PARTITION_BY (dt), ROW_GROUP_SIZE 2048, ROW_GROUPS_PER_FILE 2);
            """;

    /** Never ends, and is soon writing. */
    private static final String ENDLESS = """
            COPY (SELECT 1 AS i) TO 'out/first.parquet';
            COPY (SELECT count(*) AS n FROM 'lake/orders/*/*.parquet' a, 'lake/orders/*/*.parquet' b, 'lake/orders/*/*.parquet' c
                WHERE a.order_id + b.order_id > c.order_id) TO 'out/second/' (FORMAT parquet);
            """;

    @TempDir
    Path folder;

    private static String workload(String name, String lake) throws IOException {
        return Files.readString(RealSpark.PROJECT.resolve("bench/jobs/" + name + ".sql"))
                .replace("s3://acme-lake", lake);
    }

    private static void runOwn(Path where, String sql, String... options) throws Exception {
        Command.run(where, Map.of(), sql, List.of(options)).endsWith(0);
    }

    private static Command startSpark(Path where, String sql, String... options) throws IOException {
        return Command.run(where, Map.of(), sql, Command.onSpark(RealSpark.program(), LOCAL, options));
    }

    private void assertSameFiles(String out) throws IOException {
        assertThat(Trees.published(folder.resolve("spark/" + out)))
                .isNotEmpty()
                .containsExactlyEntriesOf(Trees.published(folder.resolve("own/" + out)));
        assertThat(Trees.leftovers(folder)).isEmpty();
    }

    @Test
    void laterStatementsBuildOnWhatSparkHasStaged() throws Exception {
        String job = workload("daily", "lake") + """
                CREATE MACRO share(part, whole) AS round(part / whole, 3);
                CREATE VIEW daily AS FROM 'lake/out/daily/*/*.parquet';
                ASSERT (SELECT count(*) FROM daily) = 4;
                CREATE TABLE total AS SELECT sum(orders) AS everywhere FROM daily;
                COPY (SELECT dt, country_code, share(orders, everywhere) AS share, $note AS note FROM daily, total ORDER BY 2) TO 'lake/out/shares.csv';
                """;
        String note = "--param=note=it's \\' ${env:PATH}";
        runOwn(folder.resolve("own"), LAKE + job, note);
        runOwn(folder.resolve("spark"), LAKE);
        String log = startSpark(folder.resolve("spark"), job, note, "--report=report.json", "--run-id=once")
                .endsWith(0);
        assertThat(log).containsOnlyOnce("answered as").contains("staged as they are", "Sluice writes the files");
        assertSameFiles("lake/out");
        assertThat(Files.readString(folder.resolve("spark/report.json")).replaceAll("\\s", ""))
                .contains(
                        "\"name\":\"spark\",\"version\":\"4.",
                        "\"application_id\":\"local-",
                        "\"files_read\":2",
                        "\"rows_published\":8");
        assertThat(Command.run(
                                folder.resolve("spark"),
                                Map.of(),
                                job,
                                Command.onSpark("false", LOCAL, note, "--run-id=once"))
                        .endsWith(0))
                .contains("\"outputs_skipped\":2");
    }

    @Test
    @EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
    void theWorkloadsRunOnExecutorProcessesAndS3() throws Exception {
        MinioServer minio = MinioServer.shared();
        String bucket = minio.newBucket();
        runOwn(folder.resolve("own"), LAKE);
        minio.upload(folder.resolve("own/lake"), bucket, "");
        StringBuilder onS3 = new StringBuilder();
        for (String name : WORKLOADS) {
            runOwn(folder.resolve("own"), workload(name, "lake"));
            onS3.append(workload(name, "s3://" + bucket));
        }
        String log = Command.run(
                        folder,
                        minio.environment(),
                        onS3.toString(),
                        Command.onSpark(RealSpark.program(), TWO_EXECUTORS))
                .endsWith(0);
        assertThat(log).contains("answered as app-").doesNotContain(MinioServer.SECRET_KEY);
        assertThat(minio.keys(bucket, "out/_sluice/")).allMatch(key -> key.endsWith(".json"));
        minio.download(bucket, "out/", folder.resolve("spark/lake/out"));
        assertSameFiles("lake/out");
    }

    @Test
    @EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
    void everyModeAndKindOfInputGivesOurFiles() throws Exception {
        Process python = new ProcessBuilder(
                        "sh", "-c", "\"$(\"$0\" pyarrow)\" -c \"$1\"", RealSpark.PROJECT + "/bin/tools", """
                import datetime, pyarrow, pyarrow.parquet
                times = [None, datetime.datetime(1500, 1, 2), datetime.datetime(2026, 3, 8, 2, 30, 0, 5)]
                pyarrow.parquet.write_table(pyarrow.table({'t': times}), 'int96.parquet', use_deprecated_int96_timestamps=True)
                """)
                .directory(folder.toFile())
                .start();
        assertThat(python.waitFor()).isZero();
        for (String engine : List.of("own", "spark")) {
            runOwn(folder.resolve(engine), Engines.resource("before.sql"));
            Files.copy(folder.resolve("int96.parquet"), folder.resolve(engine + "/int96.parquet"));
        }
        runOwn(folder.resolve("own"), Engines.resource("options.sql"));
        startSpark(folder.resolve("spark"), Engines.resource("options.sql")).endsWith(0);
        assertSameFiles("out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cp 2.parquet 1.parquet", "rm 1.parquet"})
    @EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
    void anInputThatChangesIsNoticed(String change) throws Exception {
        runOwn(folder, "COPY (SELECT 1 AS i) TO '1.parquet'; COPY (SELECT 2 AS i) TO '2.parquet'");
        Path program = Command.script(folder.resolve("submit"), change + "\nexec '" + RealSpark.program() + "' \"$@\"");
        assertThat(Command.run(
                                folder,
                                Map.of(),
                                "COPY (FROM '1.parquet') TO 'out/1.parquet'",
                                Command.onSpark(program, LOCAL))
                        .endsWith(75))
                .contains("1.parquet changed or vanished");
        assertNothingIsPublished();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "4|ARITHMETIC_OVERFLOW|COPY (SELECT quantity * 2000000000 FROM 'lake/orders/*/*.parquet') TO 'out/second/' (FORMAT parquet)",
                "3|outside its REPLACE_WHERE|COPY (FROM 'lake/orders/*/*.parquet') TO 'out/second' (FORMAT parquet, PARTITION_BY (dt), REPLACE_WHERE (dt < '2026-06-01'))",
                "3|has no rows|COPY (FROM 'lake/orders/*/*.parquet' WHERE order_id % 2 = 3) TO 'out/second' (FORMAT parquet, PARTITION_BY (dt))",
                "3|check failed|ASSERT (FROM 'out/first.parquet') = 2",
                "2|already|COPY (SELECT 1 AS i, DATE '2026-05-08' AS dt) TO 'lake/orders' (FORMAT parquet, PARTITION_BY (dt))"
            })
    @EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
    void aFailurePublishesNothing(String failure) throws Exception {
        String[] parts = failure.split("\\|", 3);
        runOwn(folder, LAKE);
        assertThat(startSpark(folder, "COPY (SELECT 1 AS i) TO 'out/first.parquet';" + parts[2])
                        .endsWith(Integer.parseInt(parts[0])))
                .contains(parts[1]);
        assertNothingIsPublished();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
    void sparkEndsWithSluice(boolean killed) throws Exception {
        runOwn(folder, LAKE);
        Command command =
                Command.run(folder, Map.of("LEASE_MS", "1000"), ENDLESS, Command.onSpark(RealSpark.program(), LOCAL));
        command.await(
                () -> folder.resolve("out/_sluice/second").toFile().list((_, name) -> name.endsWith(".alive")) != null);
        Thread.sleep(5000);
        List<ProcessHandle> spark = command.process.descendants().toList();
        assertThat(spark).isNotEmpty();
        if (killed) {
            command.process.destroyForcibly();
            for (ProcessHandle process : spark) {
                process.onExit().get(2, TimeUnit.MINUTES);
            }
            for (String destination : List.of("out/first.parquet", "out/second/")) {
                new Command(folder, Map.of("LEASE_MS", "200"), List.of("recover", destination)).endsWith(0);
            }
        } else {
            command.process.destroy();
            command.endsWith(143);
        }
        assertThat(spark).noneMatch(ProcessHandle::isAlive);
        assertNothingIsPublished();
    }

    @Test
    @EnabledIfSystemProperty(named = RealSpark.ALL, matches = "true")
    void aDamagedPageIsNotWorthARetry() throws Exception {
        runOwn(folder, "COPY (FROM range(1000)) TO 'in.parquet' (COMPRESSION uncompressed)");
        byte[] bytes = Files.readAllBytes(folder.resolve("in.parquet"));
        bytes[1000] ^= 1;
        Files.write(folder.resolve("in.parquet"), bytes);
        assertThat(startSpark(folder, "COPY (FROM 'in.parquet') TO 'out/1.parquet'")
                        .endsWith(4))
                .contains("in.parquet", "CRC");
        assertNothingIsPublished();
    }

    private void assertNothingIsPublished() throws IOException {
        assertThat(Folders.files(folder))
                .noneMatch(file -> folder.relativize(file).toString().matches("out/(?!_sluice).*"));
        assertThat(Trees.leftovers(folder)).isEmpty();
    }
}
