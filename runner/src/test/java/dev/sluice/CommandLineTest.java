package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.DuckDb;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    private static final String VALUES =
            "FROM (VALUES (1, 'a,\"b\"', 0.50, 'nan'::DOUBLE, true), (NULL, '', -0.25, 1e100, NULL), (30, E'ü\\n', NULL, 0, false)) t(i, s, d, f, b)";

    @TempDir
    Path folder;

    @Test
    void printsEachFormat() {
        assertThat(SluiceProcess.run("sql", "--format", "csv", VALUES + "; SET threads = 1; SELECT 1 AS a WHERE false")
                        .succeeded()
                        .out())
                .isEqualTo("""
                i,s,d,f,b
                1,"a,""b\""",0.50,nan,true
                ,"",-0.25,1e+100,
                30,"ü
                ",,0.0,false
                a
                """);
        assertThat(SluiceProcess.run("sql", "--format", "json", VALUES + "; SELECT 1 WHERE false")
                        .succeeded()
                        .out())
                .isEqualTo("""
                [{"i":1,"s":"a,\\"b\\"","d":0.50,"f":"nan","b":true},
                {"i":null,"s":"","d":-0.25,"f":1e+100,"b":null},
                {"i":30,"s":"ü\\n","d":null,"f":0.0,"b":false}]
                []
                """);
        assertThat(SluiceProcess.run("sql", "-- a comment first\nSELECT i, s, b " + VALUES)
                        .succeeded()
                        .out())
                .isEqualTo("""
                   i  s      b
                ----  -----  -----
                   1  a,"b"  true
                NULL         NULL
                  30  ü\\n    false
                """);
    }

    @Test
    void keepsGoingAfterAnErrorAndPublishesEachStatement() {
        String file = "'" + folder.resolve("a/b.parquet") + "'";
        String sql = "COPY (SELECT 1 AS a) TO " + file + "; SELEKT; COPY (SELECT 'x'::INT AS a) TO " + file + "; FROM "
                + file;

        assertThat(SluiceProcess.run("sql", "--keep-going", "--format=csv", sql)
                        .failedWith(2, "SELEKT", "'x'")
                        .out())
                .isEqualTo("a\n1\n");
    }

    @Test
    void aParameterIsAValueAndMustBeBothGivenAndUsed() {
        assertThat(SluiceProcess.run("sql", "--format", "csv", "--param", "a='; SELECT 2; --=", "SELECT $a AS a")
                        .succeeded()
                        .out())
                .isEqualTo("a\n'; SELECT 2; --=\n");

        String job = "COPY (SELECT 1) TO '" + folder.resolve("a.parquet") + "'; SELECT $day";
        SluiceProcess.runJob(Map.of(), job).failedWith(2, "--param day=");
        SluiceProcess.runJob(Map.of(), job, "--param", "day=1", "--param", "dya=1")
                .failedWith(2, "dya");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aWrongOptionStillEndsInASummary() throws IOException {
        assertThat(SluiceProcess.run("run", "job.sql", "--fast")
                        .failedWith(2, "--fast")
                        .summary())
                .containsEntry("exit_code", "2");
        SluiceProcess.runJob(Map.of("SLUICE_THREADS", "many"), "SELECT 1").failedWith(2, "SLUICE_THREADS", "many");
        SluiceProcess.runJob(Map.of(), "SELECT 1", "--memory", "512").failedWith(2, "--memory", "unit");
        SluiceProcess.runJob(Map.of(), "SELECT 1", "--memory", "64MB").failedWith(2, "256MB");
        SluiceProcess.runJob(Map.of(), "SELECT 1", "--temp-dir", Files.createFile(folder.resolve("file")) + "/x")
                .failedWith(2, "--temp-dir");
        SluiceProcess.run("run", folder.resolve("absent.sql").toString()).failedWith(2, "absent.sql");
    }

    @Test
    void readsAJobAsWindowsSavesItAndNamesAnEncodingThatItCannot() throws IOException {
        Path job = Files.writeString(folder.resolve("job.sql"), "\uFEFF-- Größe\r\nSELECT 'ü' AS a;\r\n\r\n");
        assertThat(SluiceProcess.run("sql", "--format", "csv", "-f", job.toString())
                        .succeeded()
                        .out())
                .isEqualTo("a\nü\n");

        Files.writeString(job, "SELECT 'ü'", StandardCharsets.UTF_16);
        SluiceProcess.run("run", job.toString()).failedWith(2, "job.sql", "UTF-8");
    }

    @Test
    void theSpillLimitGivesExitFiveAndLeavesNoFile() {
        String job = "SET memory_limit = '16MB'; SELECT count(DISTINCT md5(i::VARCHAR)) FROM range(2000000) t(i)";

        SluiceProcess.runJob(Map.of(), job, "--temp-dir", folder.toString(), "--max-temp", "10MB")
                .failedWith(5, "aggregation", "--max-temp");
        assertThat(folder).isEmptyDirectory();
    }

    /** A limit on file sizes stands in for a full disk. The job is still starting its JVM when that is set. */
    @Test
    void aFullDiskGivesExitFiveAndLeavesNoFile() throws Exception {
        String sql = "SET memory_limit = '16MB'; SELECT count(DISTINCT md5(i::VARCHAR)) FROM range(20000000) t(i)";
        SluiceProcess job = new SluiceProcess(Map.of(), sql, "run", "-", "--temp-dir", folder.toString());
        assertThat(new ProcessBuilder(
                                "prlimit",
                                "--fsize=5000000",
                                "--pid",
                                String.valueOf(job.process().pid()))
                        .start()
                        .waitFor())
                .isZero();

        job.await().failedWith(5, "aggregation", "--temp-dir");
        assertThat(folder).isEmptyDirectory();
    }

    /** One batch of 2,048 such rows would take a fifth of the heap, and each step makes its own. */
    @Test
    void longStringsComeInShortBatches() {
        String file = "'" + folder.resolve("long.parquet") + "'";
        try (DuckDb duck = new DuckDb()) {
            duck.execute("COPY (SELECT i, repeat(md5(i::VARCHAR), 1500) AS s FROM range(6000) t(i)) TO " + file
                    + " (ROW_GROUP_SIZE 2048)");
        }
        String sql = "SELECT count(DISTINCT a.s || b.s) AS n FROM (FROM " + file + " ORDER BY s OFFSET 1) a JOIN "
                + file + " b USING (i)";

        assertThat(SluiceProcess.run("sql", "--format", "csv", sql).succeeded().out())
                .isEqualTo("n\n5999\n");
    }

    @Test
    void manyThreadsGiveWayToASmallLimit() {
        String files = "'" + folder.resolve("wide") + "'";
        String copy =
                "COPY (SELECT i // 50000 AS p, md5(i::VARCHAR) AS a, md5('b' || i) AS b FROM range(1000000) t(i)) TO "
                        + files + " (FORMAT parquet, PARTITION_BY (p));";
        SluiceProcess.run("sql", copy).succeeded();

        assertThat(SluiceProcess.runJob(
                                Map.of(),
                                "SET threads = 32; SET memory_limit = '40MB'; SELECT min(a), max(b) FROM read_parquet("
                                        + files + ")",
                                "--threads",
                                "64")
                        .succeeded()
                        .err())
                .contains("lowered to fit the memory");
    }

    @Test
    void twoJobsSpillIntoOneFolder() {
        String sql = "SET memory_limit = '16MB'; SELECT count(DISTINCT md5(i::VARCHAR)) AS n FROM range(1000000) t(i)";
        List<SluiceProcess> jobs = Stream.generate(() ->
                        new SluiceProcess(Map.of(), "", "sql", "--format", "csv", "--temp-dir", folder.toString(), sql))
                .limit(2)
                .toList();

        assertThat(jobs)
                .allSatisfy(job -> assertThat(job.await().succeeded().out()).isEqualTo("n\n1000000\n"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theDemoCanRunTwiceAndAgreesWithDuckDb() {
        SluiceProcess.run("demo", folder.toString()).succeeded();
        assertThat(SluiceProcess.run("demo", folder.toString()).succeeded().out())
                .contains("revenue_usd", "US");

        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.rows(
                            "SELECT sum(orders), sum(revenue_usd) FROM '" + folder + "/daily_revenue/**/*.parquet'"))
                    .isEqualTo(duck.rows("SELECT count(*), sum(amount_usd) FROM '" + folder
                            + "/orders/**/*.parquet' WHERE dt = '2026-05-08' AND status = 'completed'"));
        }
    }
}
