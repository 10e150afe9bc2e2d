package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.SluiceProcess.Result;
import dev.sluice.testkit.DuckDb;
import dev.sluice.testkit.s3.MinioServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Dagster, Airflow and Kubernetes read. DuckDB parses the JSON. */
class OrchestratorTest {
    private static final String SECRET = "hunter2-hunter2";

    @TempDir
    Path folder;

    private static String encode(String json) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zlib = new DeflaterOutputStream(bytes)) {
            zlib.write(json.getBytes(StandardCharsets.UTF_8));
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private static Map<String, String> pipes(String context, String messages) throws IOException {
        return Map.of("DAGSTER_PIPES_CONTEXT", encode(context), "DAGSTER_PIPES_MESSAGES", encode(messages));
    }

    private String context(String assets) {
        return """
                {"asset_keys": [%s], "partition_key": "2026-05-08", "partition_key_range": null, "run_id": "r",
                 "extras": {"lake": "%s", "key": "%s", "unused": 1, "nested": {"a": [1]}}}""".formatted(assets, folder, SECRET);
    }

    /** The values at these paths in each line, parted by spaces. */
    private static List<String> extract(String lines, String... paths) {
        String values = Arrays.stream(paths)
                .map(path -> "line::JSON ->> '$." + path + "'")
                .collect(Collectors.joining(", "));
        try (DuckDb duck = new DuckDb()) {
            return lines.lines()
                    .map(line -> duck.rows("SELECT concat_ws(' ', " + values + ") FROM (SELECT '"
                                    + line.replace("'", "''") + "' AS line)")
                            .getFirst()
                            .getFirst())
                    .toList();
        }
    }

    @Test
    void dagsterGivesParametersAndGetsAMaterializationAndChecks() throws IOException {
        Path messages = folder.resolve("messages");
        String job = """
                COPY (SELECT $day::DATE AS dt, 1 AS v FROM range(3)) TO ($lake || '/t') (FORMAT parquet, PARTITION_BY (dt));
                ASSERT true AS 'Revenue is never negative!'; ASSERT $key = 'given'""";
        SluiceProcess.runJob(
                        pipes("{\"data\": " + context("\"sales/daily\"") + "}", "{\"path\": \"" + messages + "\"}"),
                        job,
                        "--dagster-partition",
                        "day",
                        "--param",
                        "key=given")
                .succeeded();

        assertThat(folder.resolve("t/dt=2026-05-08")).isDirectory();
        assertThat(extract(
                        Files.readString(messages),
                        "__dagster_pipes_version",
                        "method",
                        "params.asset_key",
                        "params.check_name",
                        "params.passed",
                        "params.metadata.rows.raw_value",
                        "params.metadata.summary.raw_value.status"))
                .containsExactly(
                        "0.1 opened",
                        "0.1 report_asset_materialization sales/daily 3 succeeded",
                        "0.1 report_asset_check sales/daily revenue_is_never_negative true",
                        "0.1 report_asset_check sales/daily check_2 true",
                        "0.1 closed");
        assertThat(Files.readString(messages)).contains("\"data_version\":null").endsWith("\"params\":{}}\n");
    }

    @Test
    void aBackfillWithAFailedValueMaterializesNothingAndFailsItsCheckOnce() throws IOException {
        Path messages = folder.resolve("messages");
        String job =
                "COPY (SELECT $day AS d, 1 AS v) TO ($lake || '/t') (FORMAT parquet, PARTITION_BY (d), APPEND); ASSERT $day <> '2'";
        SluiceProcess.runJob(
                        pipes("{\"data\": " + context("\"a\"") + "}", "{\"path\": \"" + messages + "\"}"),
                        job,
                        "--each=day=1..3",
                        "--dagster-asset=a=" + folder + "/t")
                .failedWith(3, "1 of 3 values failed");

        assertThat(folder.resolve("t/d=3")).isDirectory();
        assertThat(extract(Files.readString(messages), "method", "params.check_name", "params.passed"))
                .containsExactly("opened", "report_asset_check check_1 false", "closed");
    }

    @Test
    void aFailureReachesEveryReaderAndNoSecretDoes() throws IOException {
        Path context = Files.writeString(folder.resolve("context"), context("\"a\""));
        String job = "CREATE SECRET (TYPE s3, KEY_ID 'id', SECRET $key); ASSERT 1 = 2 AS 'never'";
        Result result = SluiceProcess.runJob(
                        pipes("{\"path\": \"" + context + "\"}", "{\"stdio\": \"stdout\"}"),
                        job,
                        "--log-format",
                        "json",
                        "--xcom-file",
                        folder + "/return.json",
                        "--termination-log",
                        folder + "/end")
                .failedWith(3, "never");

        assertThat(extract(result.out(), "method", "params.passed", "params.exception.name", "status"))
                .containsExactly("opened", "report_asset_check false", "closed SluiceError", "failed");
        assertThat(extract(result.err(), "level")).containsExactly("INFO", "ERROR");
        String summary = result.out().lines().toList().getLast();
        assertThat(folder.resolve("return.json")).hasContent(summary);
        assertThat(folder.resolve("end")).hasContent(summary);
        assertThat(result.out() + result.err()).doesNotContain(SECRET);
    }

    @Test
    void severalAssetsAreToldApartAndS3CarriesContextAndMessages() throws IOException {
        MinioServer minio = MinioServer.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "context.json", context("\"a\", \"b\"").getBytes(StandardCharsets.UTF_8));
        Map<String, String> environment = new HashMap<>(minio.environment());
        environment.putAll(pipes(
                "{\"bucket\": \"" + bucket + "\", \"key\": \"context.json\"}",
                "{\"bucket\": \"" + bucket + "\", \"key_prefix\": \"m\"}"));
        String job =
                "COPY (FROM range(1)) TO ($lake || '/a.parquet'); COPY (FROM range(2)) TO ($lake || '/b.parquet'); ASSERT true AS 'b: fine'";

        SluiceProcess.runJob(environment, job).failedWith(2, "--dagster-asset a=DESTINATION");
        SluiceProcess.runJob(
                        environment,
                        job,
                        "--dagster-asset",
                        "a=" + folder + "/a.parquet",
                        "--dagster-asset",
                        "b=" + folder + "/b.parquet")
                .succeeded();

        assertThat(extract(
                        new String(minio.get(bucket, "m/2.json"), StandardCharsets.UTF_8),
                        "params.asset_key",
                        "params.check_name",
                        "params.metadata.rows.raw_value"))
                .containsExactly("a 1", "b 2", "b fine", "");
    }

    @Test
    void aFileThatCannotBeWrittenChangesNoExitCode() {
        Result result = SluiceProcess.runJob(Map.of("SLUICE_XCOM_FILE", folder + "/no/return.json"), "SELECT 1");

        assertThat(result.succeeded().err()).contains("XCom file");
    }

    @Test
    void aWrongCommandLineIsReportedLikeAnyFailure() {
        Result result = SluiceProcess.run(
                        Map.of("SLUICE_LOG_FORMAT", "json", "SLUICE_TERMINATION_LOG", folder + "/end"),
                        "run",
                        "a.sql",
                        "--parm",
                        "key=" + SECRET)
                .failedWith(2, "Did you mean --param?");

        assertThat(extract(result.err(), "level")).containsExactly("ERROR");
        assertThat(folder.resolve("end")).content().contains("--parm").doesNotContain(SECRET);
    }
}
