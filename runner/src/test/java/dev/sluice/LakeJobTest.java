package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.JobReport;
import dev.sluice.api.Sluice;
import dev.sluice.api.SluiceFailure;
import dev.sluice.testkit.PostgresServer;
import dev.sluice.testkit.TestLake;
import dev.sluice.testkit.s3.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs and processes that change a lake. */
@ParameterizedClass
@EnumSource(TestLake.Kind.class)
class LakeJobTest {
    private static final String LOAD = """
            CREATE TABLE IF NOT EXISTS lake.t (day INT, n BIGINT); CREATE TABLE IF NOT EXISTS lake.log (note VARCHAR);
            INSERT INTO lake.t SELECT $day, i FROM range(100) r(i); UPDATE lake.t SET n = -n WHERE day = $day AND n < 20; INSERT INTO lake.log VALUES ('loaded');
            """;

    @Parameter
    TestLake.Kind kind;

    @TempDir
    Path folder;

    private TestLake lake;
    private Sluice sluice;

    @BeforeEach
    void makePlaces() {
        lake = new TestLake(kind, folder);
        Sluice.Builder builder = Sluice.builder().memory("256MB");
        lake.minio.environment().forEach(builder::environment);
        sluice = builder.build();
    }

    private dev.sluice.api.Request job(String sql) {
        return sluice.sql(lake.attach() + sql);
    }

    private String one(String query) {
        List<String> found = new ArrayList<>();
        job("SELECT concat_ws('|', *COLUMNS(*)) FROM (" + query + ")")
                .query(rows -> found.add(rows.column(0).getString(0)));
        return found.getFirst();
    }

    @Test
    void aJobIsOneSnapshotAndOnlyIfItsChecksPass() {
        String copy = "COPY lake.t TO '" + folder.resolve("t.csv") + "';";
        assertThatThrownBy(() -> job("BEGIN;" + LOAD + "COMMIT;" + copy + "ASSERT (SELECT min(n) >= 0 FROM lake.t)")
                        .parameter("day", "1")
                        .run())
                .isInstanceOfSatisfying(
                        SluiceFailure.class,
                        failure -> assertThat(failure.exitCode()).isEqualTo(3));
        assertThat(lake.lines("SELECT snapshot_id FROM ducklake_snapshot")).containsExactly("0");
        assertThat(lake.files()).isEmpty();
        assertThat(folder.resolve("t.csv")).doesNotExist();

        JobReport report = job(LOAD + "BEGIN; DELETE FROM lake.t; ROLLBACK;" + copy
                        + "ASSERT (SELECT count(*) = 100 FROM lake.t)")
                .parameter("day", "1")
                .run();
        assertThat(one("SELECT count(*), min(n), min(snapshot_id), (FROM lake.current_snapshot()) FROM lake.t"))
                .isEqualTo("100|-19|1|1");
        assertThat(report.outputs())
                .extracting(JobReport.Output::destination)
                .containsExactly(
                        "lake.main.t", "lake.main.log", folder.resolve("t.csv").toString());
        assertThat(report.toString())
                .contains("\"snapshot\":1,\"rows_deleted\":20")
                .doesNotContain(PostgresServer.PASSWORD);
    }

    @Test
    void aDryRunWritesNothing() {
        JobReport first = job(LOAD + "CHECKPOINT lake").parameter("day", "1").dryRun();
        assertThat(first.plan()).contains("  changes lake.main.t, in the job's one snapshot");
        assertThat(Folders.files(folder)).isEmpty();
        assertThatThrownBy(() -> lake.lines("SELECT * FROM ducklake_snapshot"))
                .isInstanceOf(IllegalStateException.class);

        job(LOAD).each("day", List.of("1", "2")).run();
        List<String> files = lake.files();
        JobReport second = job("DELETE FROM lake.t WHERE day = 2 AND n > 0; DROP TABLE lake.log")
                .dryRun();
        assertThat(second.plan())
                .anyMatch(line -> line.startsWith("  reads 1 files") && line.endsWith("table lake.main.t"));
        assertThat(second.outputs())
                .extracting(JobReport.Output::destination)
                .containsExactly("lake.main.t", "lake.main.log");
        assertThat(one("SELECT count(*), (SELECT count(*) FROM lake.log) FROM lake.t"))
                .isEqualTo("200|2");
        assertThat(lake.files()).isEqualTo(files);
    }

    @Test
    void aRetryOfARunChangesNothingEvenAfterItsSnapshotHasExpired() {
        String sql = "CALL lake.set_option('expire_older_than', '0 seconds');" + LOAD
                + "ASSERT (SELECT count(*) >= 100 FROM lake.t); CHECKPOINT lake";
        job(sql).parameter("day", "1").runId("a").run();
        assertThat(one("SELECT count(*), min(snapshot_id) > 1 FROM lake.snapshots()"))
                .isEqualTo("1|true");

        assertThat(job(sql).parameter("day", "1").runId("a").run().outputs())
                .extracting(JobReport.Output::skipped)
                .containsExactly(true);
        assertThat(job(sql).each("day", List.of("1", "2")).runId("a").run().values())
                .extracting(JobReport.ValueOutcome::status)
                .containsExactly(JobReport.Status.SKIPPED, JobReport.Status.SUCCEEDED);
        assertThat(one("SELECT count(*), count(DISTINCT day) FROM lake.t")).isEqualTo("200|2");
    }

    /** As after a kill between the lake's commit and the file's promotion. */
    @Test
    void aRetryExportsWhatTheFirstTrySaw() throws IOException {
        Path file = folder.resolve("out/queue.csv");
        job("CREATE TABLE lake.queue AS FROM range(3) r(n)").run();
        String sql = "COPY lake.queue TO '" + file
                + "'; DELETE FROM lake.queue; ASSERT (SELECT count(*) = 0 FROM lake.queue)";
        job(sql).runId("a").run();
        Folders.delete(file.getParent());

        job(sql).runId("a").run();
        assertThat(Files.readString(file)).isEqualTo("n\n0\n1\n2\n");
    }

    /** Each value inserts a batch, every third as a file, and counts it in its writer's row of another table. */
    @Test
    void eightWritersOfWhichSomeAreKilledLoseAndDoubleNothing() throws InterruptedException, IOException {
        int writers = 8;
        int batches = 6;
        job("CREATE TABLE lake.t (writer INT, batch INT, n BIGINT); CREATE TABLE lake.counts AS SELECT i::INT AS writer, 0 AS total FROM range(20) r(i)")
                .run();
        String sql = lake.attach() + """
                INSERT INTO lake.t SELECT $writer, $batch, i FROM range(CASE WHEN $batch::INT % 3 = 0 THEN 30 ELSE 3 END) r(i);
                UPDATE lake.counts SET total = total + 1 WHERE writer = $writer""";
        IntFunction<SluiceProcess> start = writer -> new SluiceProcess(
                lake.minio.environment(),
                sql,
                "run",
                "-",
                "--param",
                "writer=" + writer,
                "--each",
                "batch=1.." + batches,
                "--run-id",
                "load");
        List<SluiceProcess> processes =
                new ArrayList<>(IntStream.range(0, writers).mapToObj(start).toList());
        Set<Integer> killed = new HashSet<>();
        while (killed.size() < 3
                && processes.stream().anyMatch(each -> each.process().isAlive())) {
            for (int writer = 0; writer < writers && killed.size() < 3; writer++) {
                if (!killed.contains(writer)
                        && processes.get(writer).errSoFar().contains("batch=" + (2 + killed.size()) + ": TABLE")) {
                    processes.get(writer).process().destroyForcibly().waitFor();
                    killed.add(writer);
                    processes.set(writer, start.apply(writer));
                }
            }
            Thread.sleep(5);
        }
        processes.forEach(process -> process.await().succeeded());

        assertThat(killed).hasSize(3);
        String totals =
                "SELECT count(*), count(DISTINCT (writer, batch, n)), count(DISTINCT rowid), count(DISTINCT snapshot_id), (SELECT sum(total) FROM lake.counts) FROM lake.t";
        assertThat(one(totals)).isEqualTo("576|576|576|48|48");
        job("CALL lake.set_option('delete_older_than', '0 seconds'); CHECKPOINT lake")
                .query(_ -> {});
        assertThat(one(totals)).isEqualTo("576|576|576|48|48");
    }
}
