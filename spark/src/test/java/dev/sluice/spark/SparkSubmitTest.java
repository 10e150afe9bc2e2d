package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line around spark-submit, for which scripts stand in. */
class SparkSubmitTest {
    private static final String COPY = "COPY (SELECT 1 AS k, 2 AS v) TO 'out' (FORMAT parquet, PARTITION_BY (k));\n";

    /** Leaves files as a Spark job does that is under way, and starts a process of its own. */
    private static final String WORKS_FOR_EVER = """
            work=${@: -3:1}
            mkdir -p "${work#file://}"/data/result/_temporary/{0,1/empty}
            echo rows > "${work#file://}"/data/result/_temporary/0/part-0.parquet
            sleep 600 &
            touch started
            wait
            """;

    @TempDir
    Path folder;

    private Command run(String script, String sql, Map<String, String> environment, String... options)
            throws IOException {
        return Command.run(
                folder,
                environment,
                sql,
                Command.onSpark(Command.script(folder.resolve("submit"), script), "local", options));
    }

    private void assertNothingIsLeft() throws IOException {
        assertThat(folder.resolve("out")).doesNotExist();
        assertThat(Trees.leftovers(folder)).isEmpty();
    }

    @Test
    void aLaterCopyIsRefusedBeforeAnythingStarts() throws Exception {
        String job = COPY + """
                CREATE SECRET (TYPE s3, KEY_ID 'a', SECRET 'b', ENDPOINT '127.0.0.1:1');
                CREATE TABLE t AS FROM 'out/*/*.parquet';
                COPY (SELECT reverse(v::VARCHAR) FROM t) TO 'second.parquet'
                """;
        assertThat(run("touch started", job, Map.of()).endsWith(2))
                .contains("The function reverse is not supported with --engine spark", "line 4, column 14");
        assertThat(folder.resolve("started")).doesNotExist();
        assertNothingIsLeft();
    }

    @Test
    void aDuckLakeTableIsRefused() throws Exception {
        String job =
                "ATTACH 'ducklake:sqlite:lake.db' AS lake (DATA_PATH 'files/'); CREATE TABLE lake.t AS SELECT 1 AS i;";
        Command.run(folder, Map.of(), job, List.of()).endsWith(0);
        assertThat(run("touch started", job.replace("lake.t", "lake.u") + COPY + "COPY lake.t TO 't.parquet'", Map.of())
                        .endsWith(2))
                .contains("lake.", "is not supported with --engine spark. Its files cannot be pinned");
        assertThat(folder.resolve("started")).doesNotExist();
    }

    @Test
    void aDryRunShowsTheSql() throws Exception {
        Command.run(folder, Map.of(), COPY.replace("'out'", "'in'"), List.of()).endsWith(0);
        String job =
                "COPY (SELECT k, sum(v) AS v FROM 'in/*/*.parquet' GROUP BY k) TO 'out' (FORMAT parquet, PARTITION_BY (k))";
        assertThat(run("touch started", job, Map.of(), "--dry-run").endsWith(0))
                .contains(
                        "input_1 is 1 pinned files of read_parquet('in/*/*.parquet')",
                        "GROUP BY k_",
                        "reads 1 files",
                        "staged as they are");
        assertThat(folder.resolve("started")).doesNotExist();
    }

    @Test
    void anExitCodeOfZeroIsNoResultAndNoSecretIsPassedOn() throws Exception {
        String script = """
                work=${@: -3:1}
                until [ -e "${work#file://}/request-0" ]; do sleep 0.05; done
                { echo "$@"; env; cat "${work#file://}/request-0"; } > seen
                echo 'No such master'
                """;
        String job = "CREATE SECRET (TYPE s3, KEY_ID 'a', SECRET $key, ENDPOINT '127.0.0.1:1');" + COPY;
        String log = run(
                        script,
                        job,
                        Map.of("SLUICE_OUTER_JAVA_HOME", "/their/java"),
                        "--param=key=hush",
                        "--spark-arg=--conf=password=psst")
                .endsWith(75);
        assertThat(log)
                .contains("spark: No such master", "before Spark had answered")
                .doesNotContain("hush", "psst");
        assertThat(folder.resolve("seen"))
                .content()
                .contains("--conf=password=psst --class", "JAVA_HOME=/their/java", "query=")
                .doesNotContain("hush");
        assertNothingIsLeft();
    }

    @Test
    void aMissingProgramIsNamed() throws Exception {
        assertThat(Command.run(folder, Map.of("SPARK_HOME", "nowhere"), COPY, List.of("--engine=spark"))
                        .endsWith(2))
                .contains("Cannot run nowhere/bin/spark-submit", "--spark-submit");
        assertNothingIsLeft();
    }

    @Test
    void aStopEndsAllThatWasStarted() throws Exception {
        Command command = run(WORKS_FOR_EVER, COPY, Map.of());
        command.await(() -> Files.exists(folder.resolve("started")));
        List<ProcessHandle> children = command.process.descendants().toList();
        command.process.destroy();
        command.endsWith(143);
        assertThat(children).hasSizeGreaterThan(1).noneMatch(ProcessHandle::isAlive);
        assertNothingIsLeft();
    }

    @Test
    void theWorkOfAKilledRunIsSwept() throws Exception {
        Map<String, String> shortLease = Map.of("LEASE_MS", "200");
        Command command = run(WORKS_FOR_EVER, COPY, shortLease);
        command.await(() -> Files.exists(folder.resolve("started")));
        List<ProcessHandle> children = command.process.descendants().toList();
        command.process.destroyForcibly().waitFor();
        children.forEach(ProcessHandle::destroyForcibly);
        assertThat(Trees.leftovers(folder)).isNotEmpty();
        new Command(folder, shortLease, List.of("recover", "out/")).endsWith(0);
        assertNothingIsLeft();
    }
}
