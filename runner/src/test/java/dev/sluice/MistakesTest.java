package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.SluiceProcess.Result;
import dev.sluice.api.JobReport;
import dev.sluice.api.Sluice;
import dev.sluice.testkit.s3.MinioServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a new user gets wrong. Each mistake gets one message, with the way out. */
class MistakesTest {
    /** Would fail with exit code 4, if it were run. */
    private static final String WORK =
            "COPY (SELECT (i || 'x')::INT AS a FROM range(3) t(i)) TO ($lake || '/out.parquet');\n";

    @TempDir
    Path folder;

    private static void assertRefused(Result result, int code, String... parts) {
        assertThat(result.failedWith(code, parts).err()).containsOnlyOnce("Error: ");
    }

    @Test
    void onTheCommandLine() {
        assertRefused(SluiceProcess.run("run", "a.sql", "--dryrun"), 2, "Did you mean --dry-run?");
        assertRefused(SluiceProcess.run("rnu", "a.sql"), 2, "no command rnu", "sluice --help");
        assertRefused(SluiceProcess.run("run", "a.sql", "day=1"), 2, "--param day=VALUE");
        assertRefused(
                SluiceProcess.runJob(Map.of(), "SELECT $run_date", "--param", "rundate=1"),
                2,
                "rundate",
                "--param run_date=");
    }

    @Test
    void aTransactionThatIsLeftOpen() {
        assertRefused(
                SluiceProcess.runJob(Map.of(), "BEGIN;\n" + WORK, "--param", "lake=" + folder),
                2,
                "Add COMMIT",
                "line 1");
        assertRefused(SluiceProcess.run("sql", "--keep-going", "BEGIN; CREATE TABLE t (a INTEGER)"), 2, "Add COMMIT");
    }

    @Test
    void inTheS3Settings() throws IOException {
        MinioServer minio = MinioServer.shared();
        String query = "FROM 's3://" + minio.newBucket() + "/a.parquet'";
        assertRefused(
                SluiceProcess.run(
                        Map.of("AWS_ENDPOINT_URL", minio.endpoint().toString(), "HOME", folder.toString()),
                        "sql",
                        query),
                2,
                "credentials",
                "AWS_ACCESS_KEY_ID");
        assertRefused(
                SluiceProcess.run(minio.environment(), "sql", "FROM 's3://no-such-bucket/a.parquet'"),
                4,
                "bucket",
                "Check");

        Map<String, String> wrong = new HashMap<>(minio.environment());
        wrong.put("AWS_SECRET_ACCESS_KEY", "wrong-secret");
        assertRefused(SluiceProcess.run(wrong, "sql", query), 2, "Check the credentials");
        try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            wrong.put("AWS_ENDPOINT_URL_S3", "http://127.0.0.1:" + closed.getLocalPort());
        }
        assertRefused(
                SluiceProcess.run(wrong, "sql", query),
                75,
                wrong.get("AWS_ENDPOINT_URL_S3").substring("http://".length()),
                "endpoint");
    }

    private JobReport run(String sql) {
        return Sluice.builder()
                .build()
                .sql(sql)
                .parameter("lake", folder.toString())
                .run();
    }

    private void assertFailsBeforeTheWork(String sql, String... parts) {
        assertThatThrownBy(() -> run(sql)).hasMessageContainingAll(parts);
    }

    @Test
    void inALaterStatementBeforeAnyWorkIsDone() {
        run("COPY (SELECT 1 AS amount) TO ($lake || '/in.parquet')");

        assertFailsBeforeTheWork(
                WORK + "SELECT amuont FROM read_parquet($lake || '/in.parquet')", "amuont", "amount", "line 2");
        assertFailsBeforeTheWork(
                WORK
                        + "CREATE TABLE t AS FROM read_parquet($lake || '/in.parquet'); ASSERT (SELECT min(amuont) > 0 FROM t)",
                "amuont");
        assertFailsBeforeTheWork(
                WORK + "ASSERT (SELECT summ(a) > 0 FROM read_parquet($lake || '/out.parquet'))",
                "summ",
                "Did you mean sum?");
        assertFailsBeforeTheWork(
                WORK + "COPY (SELECT 1) TO 'b.parquet' (COMPRESION zstd)", "COMPRESION", "Did you mean COMPRESSION?");
        assertFailsBeforeTheWork(
                WORK + "FROM read_parquet($lake || '/in.parquet', hive_partitoning = true)",
                "hive_partitoning",
                "hive_partitioning");
    }

    @Test
    void whatDependsOnEarlierStatementsIsNotTakenForAMistake() {
        run("COPY (SELECT 1 AS old) TO ($lake || '/a.parquet'); COPY (SELECT 1 AS old) TO ($lake || '/b.parquet')");

        assertThat(run("""
                        COPY (SELECT 2 AS new) TO ($lake || '/a.parquet');
                        CREATE TABLE t AS SELECT new FROM read_parquet($lake || '/a*.parquet');
                        CREATE MACRO twice(x) AS 2 * x;
                        CREATE TABLE p AS PIVOT t ON new USING count(*);
                        ASSERT (WITH unused AS (SELECT nonsense(1)) SELECT twice("2") = 2 AND [1].len() = 1 FROM p)
                        """).checks()).hasSize(1);
        assertThat(run("""
                        SET VARIABLE name = 'c'; SELECT 1; SET VARIABLE name = 'b';
                        COPY (SELECT 2 AS new) TO ($lake || '/' || getvariable('name') || '.parquet');
                        ASSERT (SELECT new = 2 FROM read_parquet($lake || '/b.parquet'))
                        """).checks()).hasSize(1);
    }

    @Test
    void lookingAheadTakesNoMoreRequests() {
        MinioServer minio = MinioServer.shared();
        Sluice.Builder builder = Sluice.builder();
        minio.environment().forEach(builder::environment);
        Sluice sluice = builder.build();
        String folderPath = "s3://" + minio.newBucket() + "/t";
        sluice.sql("COPY (SELECT i % 3 AS p, i FROM range(9) t(i)) TO '" + folderPath
                        + "' (FORMAT parquet, PARTITION_BY (p))")
                .run();
        String query = "SELECT sum(i) FROM read_parquet('" + folderPath + "') WHERE p = 1";

        assertThat(requestsOf(sluice.sql("SELECT 1; " + query).run()))
                .isEqualTo(requestsOf(sluice.sql(query).run()));
    }

    private static int requestsOf(JobReport report) {
        return Integer.parseInt(report.toString().replaceFirst(".*\"s3_requests\":(\\d+).*", "$1"));
    }
}
