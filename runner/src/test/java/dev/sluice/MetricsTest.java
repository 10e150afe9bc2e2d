package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.SluiceProcess.Result;
import dev.sluice.testkit.DuckDb;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    /** A busy machine may take long over the first use of Micrometer. */
    private static final Map<String, String> PATIENT = Map.of("JAVA_TOOL_OPTIONS", "-Dsluice.metrics.ms=60000");

    @TempDir
    Path folder;

    private String copy() {
        return "COPY (FROM range(7)) TO '" + folder + "/a.parquet';";
    }

    @Test
    void aRealPushgatewayKeepsTheLastSuccessThroughAFailure() throws Exception {
        Process tools = new ProcessBuilder(SluiceProcess.PROJECT + "/bin/tools", "pushgateway")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String address;
        try (ServerSocket free = listen()) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        Process gateway = new ProcessBuilder(
                        tools.inputReader().readLine(), "--web.listen-address=" + address, "--persistence.file=")
                .redirectError(folder.resolve("gateway.log").toFile())
                .start();
        try {
            String url = "http://" + address;
            String[] options = {"--pushgateway", url, "--job-name", "sales/daily ü"};
            SluiceProcess.runJob(PATIENT, copy(), options).succeeded();
            Map<String, Double> first = scrape(url);
            SluiceProcess.runJob(PATIENT, "ASSERT false", options).failedWith(3, "check");
            Map<String, Double> second = scrape(url);

            assertThat(first).containsEntry("published_rows", 7.0).containsEntry("failed", 0.0);
            assertThat(second)
                    .containsEntry("exit_code", 3.0)
                    .containsEntry("last_success_timestamp_seconds", first.get("last_run_timestamp_seconds"));
            assertThat(second.get("last_run_timestamp_seconds")).isGreaterThan(first.get("last_run_timestamp_seconds"));
            assertThat(Files.readString(SluiceProcess.PROJECT.resolve("docs/metrics.md")))
                    .contains(first.keySet().stream()
                            .map(name -> "`" + name + "`")
                            .toList());
            SluiceProcess.runJob(PATIENT, "ASSERT $n <> ''", "--pushgateway", url, "--each=n=1..5", "--shard=1/2")
                    .succeeded();
            assertThat(page(url)).containsPattern("sluice_values_succeeded\\{.*shard=\"1\"} 2");
        } finally {
            gateway.destroy();
        }
    }

    private static String page(String url) throws IOException {
        try (InputStream page = URI.create(url + "/metrics").toURL().openStream()) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static Map<String, Double> scrape(String url) throws IOException {
        return page(url)
                .lines()
                .filter(line -> line.startsWith("sluice_") && line.contains("job=\"sales/daily ü\""))
                .collect(Collectors.toMap(
                        line -> line.substring("sluice_".length(), line.indexOf('{')),
                        line -> Double.valueOf(line.substring(line.indexOf('}') + 1))));
    }

    @Test
    void otlpGetsOneRequestAndEmfComesBeforeTheSummary() throws IOException {
        List<String> requests = new CopyOnWriteArrayList<>();
        HttpServer collector = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/v1/metrics", exchange -> {
                    requests.add(exchange.getRequestHeaders().entrySet()
                            + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
                    exchange.sendResponseHeaders(200, -1);
                });
        collector.start();
        Map<String, String> environment = new HashMap<>(PATIENT);
        environment.put("OTEL_EXPORTER_OTLP_HEADERS", "api-key=abc");
        Path job = Files.writeString(folder.resolve("nightly.sql"), copy());
        Result result;
        try {
            result = SluiceProcess.run(
                    environment,
                    "run",
                    job.toString(),
                    "--emf",
                    "Jobs",
                    "--otlp",
                    "http://u:p@127.0.0.1:" + collector.getAddress().getPort());
        } finally {
            collector.stop(0);
        }

        assertThat(result.succeeded().err()).doesNotContain("WARN");
        assertThat(requests)
                .singleElement()
                .asString()
                .contains("x-protobuf", "[abc]", "Basic dTpw", "nightly", "sluice.published.rows");
        assertThat(result.summary()).containsEntry("status", "succeeded");
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.rows(
                            "SELECT j ->> 'job', j ->> 'published_rows', j ->> '$._aws.CloudWatchMetrics[0].Namespace',"
                                    + " list_has_all(json_keys(j), j ->> '$._aws.CloudWatchMetrics[0].Metrics[*].Name') FROM (SELECT '"
                                    + result.out().lines().findFirst().orElseThrow() + "'::JSON AS j)"))
                    .containsExactly(List.of("nightly", "7.0", "Jobs", "true"));
        }
    }

    @Test
    void aSilentOrMistypedReceiverOnlyWarns() throws IOException {
        try (ServerSocket silent = listen()) {
            Result result = SluiceProcess.runJob(
                    Map.of("JAVA_TOOL_OPTIONS", "-Dsluice.metrics.ms=1500"),
                    copy(),
                    "--pushgateway",
                    "http://me:hunter2@127.0.0.1:" + silent.getLocalPort(),
                    "--otlp",
                    "me:hunter2@127.0.0.1");

            assertThat(result.succeeded().err())
                    .contains("did not answer", "must start with http")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void aPlainJobLoadsNothingOfMetricsOrTheShell() throws IOException {
        Path classes = folder.resolve("classes");
        SluiceProcess.runJob(Map.of("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + classes), copy())
                .succeeded();

        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("dev.sluice.job.JobRun"))
                .noneMatch(line ->
                        line.matches(".*\\] (io.micrometer|io.prometheus|org.jline|dev.sluice.(metrics|shell))\\..*"));
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }
}
