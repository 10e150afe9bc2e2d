package dev.sluice.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.acceptance.Shipped.Image;
import dev.sluice.testkit.s3.MinioServer;
import dev.sluice.testkit.s3.RecordingProxy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parses each file in deploy/, and runs its command with the image's files against MinIO. */
@EnabledOnOs(OS.LINUX)
class DeployTest {
    private static final String DAY = "2026-05-09";

    private final MinioServer minio = Shipped.Lake.MINIO;

    @TempDir
    Path folder;

    @BeforeEach
    void clearTheOutput() {
        minio.deleteAll(Shipped.BUCKET, "daily_revenue/dt=" + DAY);
    }

    @Test
    void theKubernetesJobRuns() {
        Node pod = file("kubernetes/job.yaml").at("spec.template.spec");
        Node container = pod.at("containers.0");

        assertThat(run(container.variables("env"), List.of("sluice"), container.texts("args"))
                        .succeeded()
                        .summary()
                        .text("rows_published"))
                .isEqualTo("6");
        assertThat(pod.text("serviceAccountName"))
                .isEqualTo(file("kubernetes/service-account.yaml").text("metadata.name"));
    }

    @Test
    void theCronJobRunsYesterday() throws IOException {
        Node container = file("kubernetes/cronjob.yaml").at("spec.jobTemplate.spec.template.spec.containers.0");
        // A clock that shows the morning after.
        Files.writeString(folder.resolve("date"), """
                #!/bin/bash
                PATH=${PATH#*:}
                exec date "${@/yesterday/2026-05-10 02:00 yesterday}"
                """).toFile().setExecutable(true);

        assertPublishedTheDay(run(container.variables("env"), container.texts("command"), List.of()));
    }

    @ParameterizedTest
    @CsvSource({
        "job.yaml, spec, FailJob",
        "cronjob.yaml, spec.jobTemplate.spec, FailJob",
        "backfill.yaml, spec, FailIndex"
    })
    void kubernetesRetriesOnlyWhatTheManualSaysToRetry(String name, String spec, String action) {
        Node rule = file("kubernetes/" + name).at(spec).at("podFailurePolicy.rules.1");

        assertThat(rule.text("action")).isEqualTo(action);
        assertThat(rule.texts("onExitCodes.values")).isEqualTo(permanentExitCodes());
    }

    private static List<String> permanentExitCodes() {
        return Pattern.compile("(?m)^\\| (\\d+) \\|.*\\| (No|With more) \\|$")
                .matcher(Shell.read(Shell.PROJECT.resolve("docs/commands.md")))
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    @Test
    void theIndexedJobsPodsShareTheWeek() {
        Node spec = file("kubernetes/backfill.yaml").at("spec");
        Node container = spec.at("template.spec.containers.0");
        String runId = "$(" + container.text("env.0.name") + ")";

        assertThat(spec.text("completionMode")).isEqualTo("Indexed");
        assertShardsPublishTheWeek(
                spec.text("completions"),
                index -> run(
                        Map.of("JOB_COMPLETION_INDEX", index),
                        List.of("sluice"),
                        filledIn(container.texts("args"), Map.of(runId, "kubernetes"))));
    }

    @Test
    void theArrayJobsChildrenShareTheWeek() {
        Node definition = file("batch/job-definition.json");
        Node submission = file("batch/submit-job.json");
        List<String> command = definition.texts("containerProperties.command").stream()
                .map(word -> word.startsWith("Ref::") ? submission.text(word.replace("Ref::", "parameters.")) : word)
                .toList();

        assertShardsPublishTheWeek(submission.text("arrayProperties.size"), index -> {
            Map<String, String> variables = new HashMap<>(definition.variables("containerProperties.environment"));
            variables.put("AWS_BATCH_JOB_ARRAY_INDEX", index);
            return run(variables, List.of("sluice"), command);
        });
        assertThat(submission.text("jobDefinition")).isEqualTo(definition.text("jobDefinitionName"));
        assertThat(definition.list("retryStrategy.evaluateOnExit"))
                .allMatch(rule -> rule.text("action").equals("EXIT"))
                .map(rule -> rule.text("onExitCode"))
                .isEqualTo(permanentExitCodes());
    }

    @Test
    void airflowsMappedTasksShareTheWeek() {
        Node dag = python("airflow/daily_revenue_backfill.py");

        assertShardsPublishTheWeek(
                String.valueOf(dag.list("name").size()),
                index -> run(
                        Map.of(),
                        List.of("sluice"),
                        filledIn(
                                dag.texts("arguments"),
                                Map.of(
                                        "{{ params.days }}",
                                        dag.text("params.days"),
                                        "{{ ti.map_index }}",
                                        index,
                                        "{{ run_id }}",
                                        "airflow"))));
    }

    private static List<String> filledIn(List<String> arguments, Map<String, String> values) {
        List<String> filled = new ArrayList<>(arguments);
        values.forEach((placeholder, value) -> filled.replaceAll(word -> word.replace(placeholder, value)));
        return filled;
    }

    private void assertShardsPublishTheWeek(String count, Function<String, Shell.Result> shard) {
        List<String> days = new ArrayList<>();
        for (int index = 0; index < Integer.parseInt(count); index++) {
            Node summary = shard.apply(String.valueOf(index)).succeeded().summary();
            assertThat(summary.text("shard")).isEqualTo(index + "/" + count);
            days.addAll(summary.texts("values.succeeded"));
        }
        assertThat(days)
                .hasSize(7)
                .doesNotHaveDuplicates()
                .allSatisfy(day -> assertThat(minio.keys(Shipped.BUCKET, "daily_revenue/dt=" + day))
                        .hasSize(1));
    }

    @Test
    void theEcsTaskRunsAsAirflowStartsItAndAsksOnlyForWhatItsPolicyAllows() {
        Node task = file("ecs/task-definition.json");
        Node container = task.at("containerDefinitions.0");
        Node operator = python("airflow/daily_revenue_ecs.py");
        Map<String, String> variables = new HashMap<>(container.variables("environment"));
        variables.putAll(operator.variables("overrides.containerOverrides.0.environment"));

        try (RecordingProxy proxy = new RecordingProxy(minio)) {
            variables.putAll(proxy.environment());
            for (int run = 0; run < 2; run++) {
                Shell.Result result = run(variables, container.texts("entryPoint"), container.texts("command"));
                assertPublishedTheDay(result);
                assertThat(result.err()).as("all goes down one pipe").isEmpty();
            }
            assertThat(proxy.requests()).isNotEmpty().allMatch(DeployTest::isAllowed);
        }
        assertThat(container.text("memory")).isEqualTo(task.text("memory"));
        assertThat(operator.text("task_definition")).isEqualTo(task.text("family"));
        assertThat(operator.text("awslogs_stream_prefix"))
                .isEqualTo(container.text("logConfiguration.options.awslogs-stream-prefix") + "/"
                        + container.text("name"));
    }

    private static boolean isAllowed(RecordingProxy.Request request) {
        String action = switch (request.method()) {
            case "GET", "HEAD" -> request.isList() ? "s3:ListBucket" : "s3:GetObject";
            case "DELETE" -> "s3:DeleteObject";
            default -> request.query().startsWith("delete") ? "s3:DeleteObject" : "s3:PutObject";
        };
        String resource = "arn:aws:s3:::" + request.path().replaceAll("^/|/$", "");
        // A bulk delete names its keys in its body.
        return request.query().startsWith("delete")
                || file("ecs/task-role-policy.json").list("Statement").stream()
                        .filter(statement -> statement.texts("Action").contains(action))
                        .flatMap(statement -> statement.texts("Resource").stream())
                        .anyMatch(allowed -> resource.matches(allowed.replace("*", ".*")));
    }

    @Test
    void theScheduleMayStartTheTaskAndTheTaskMayLog() {
        Node task = file("ecs/task-definition.json");
        Node scheduler = file("ecs/scheduler-role-policy.json");
        String scheduled = file("ecs/schedule.json").text("Target.EcsParameters.TaskDefinitionArn");

        assertThat(scheduled).endsWith("/" + task.text("family")).isIn(scheduler.texts("Statement.0.Resource"));
        assertThat(scheduler.texts("Statement.1.Resource"))
                .containsExactly(task.text("taskRoleArn"), task.text("executionRoleArn"));
        assertThat(file("ecs/execution-role-policy.json").text("Statement.2.Resource.0"))
                .contains(task.text("containerDefinitions.0.logConfiguration.options.awslogs-group"));
    }

    @Test
    void theAirflowPodRuns() {
        assertPublishedTheDay(run(
                Map.of(),
                List.of("sluice"),
                python("airflow/daily_revenue_kubernetes.py").texts("arguments")));
    }

    @Test
    void theDagsterAssetGetsItsPartitionAndTheCheckThatItDeclares() throws IOException {
        Node asset = python("dagster/daily_revenue.py");
        String context = """
                {"data": {"asset_keys": ["daily_revenue"], "partition_key": "%s", "run_id": "1", "retry_number": 0,
                 "extras": {"lake": "%s"}}}""".formatted(DAY, asset.text("extras.lake"));

        Shell.Result result = run(
                Map.of(
                        "DAGSTER_PIPES_CONTEXT",
                        packed(context),
                        "DAGSTER_PIPES_MESSAGES",
                        packed("{\"stdio\": \"stderr\"}")),
                asset.texts("command"),
                List.of());

        assertPublishedTheDay(result);
        assertThat(result.err()).contains("report_asset_materialization");
        assertThat(result.err().lines().filter(line -> line.contains("report_asset_check")))
                .map(line -> Node.parse(line).text("params.check_name"))
                .containsExactly(asset.text("name"));
    }

    private static String packed(String json) throws IOException {
        try (InputStream zlib =
                new DeflaterInputStream(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)))) {
            return Base64.getEncoder().encodeToString(zlib.readAllBytes());
        }
    }

    @Test
    void composeFillsTheLakeAndMakesADryRun() {
        Node services = file("compose.yaml").at("services");
        run(Map.of(), List.of("sluice"), services.texts("lake.command")).succeeded();
        List<String> before = minio.keys(Shipped.BUCKET, "");

        assertThat(run(Map.of(), List.of("sluice"), services.texts("sluice.command"))
                        .succeeded()
                        .summary()
                        .text("dry_run"))
                .isEqualTo("true");
        assertThat(minio.keys(Shipped.BUCKET, "")).isEqualTo(before);
        assertThat(services.text("sluice.environment.AWS_SECRET_ACCESS_KEY"))
                .isEqualTo(services.text("minio.environment.MINIO_ROOT_PASSWORD"));
    }

    private void assertPublishedTheDay(Shell.Result result) {
        assertThat(result.succeeded().summary().text("rows_published")).isEqualTo("6");
        assertThat(minio.keys(Shipped.BUCKET, "daily_revenue/dt=" + DAY)).hasSize(1);
    }

    private Shell.Result run(Map<String, String> variables, List<String> entryPoint, List<String> arguments) {
        Map<String, String> rendered = new HashMap<>(variables);
        rendered.replaceAll((_, value) -> render(value));
        return Shell.in(folder)
                .withOnPath(Image.SLUICE.getParent())
                .withOnPath(folder)
                .with(minio.environment())
                .with(rendered)
                .run(
                        "env",
                        entryPoint.stream().map(DeployTest::render).toList(),
                        arguments.stream().map(DeployTest::render).toList());
    }

    private static String render(String text) {
        return text.replace("/opt/sluice", Image.HOME.toString()).replace("{{ ds }}", DAY);
    }

    private static Node file(String name) {
        return Node.parse(Shell.read(Shell.PROJECT.resolve("deploy/" + name)));
    }

    private static Node python(String name) {
        return Node.parse(Shell.in(Shell.PROJECT)
                .with(System.getenv())
                .run("python3", "acceptance/src/test/resources/keywords.py", "deploy/" + name)
                .succeeded()
                .out());
    }
}
