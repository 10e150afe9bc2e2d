package dev.sluice.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.acceptance.Shipped.Image;
import dev.sluice.testkit.PostgresServer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The image's files and its trimmed runtime, outside Docker. */
@EnabledOnOs(OS.LINUX)
class ImageTest {
    /** The image aims at 200 MB, of which Debian's slim base takes about 80. This leaves the cache some room. */
    private static final long MOST_BYTES = 130_000_000;

    @TempDir
    Path folder;

    @Test
    void startsFromItsCacheAsItsUserAfterBeingCopiedIntoALayer() {
        // A layer is a tar file, which keeps whole seconds.
        Shell shell = Shell.in(Image.HOME);
        shell.run("tar", "--format=ustar", "-cf", folder.resolve("layer.tar"), "app")
                .succeeded();
        shell.run("tar", "-xf", folder.resolve("layer.tar")).succeeded();

        assertThat(Shipped.startsFromCache(shell, Shipped.asOrdinaryUser(), Image.SLUICE))
                .isTrue();
        assertThat(shell.run(Image.SLUICE, "--version").err()).isEmpty();
    }

    @Test
    void itsRuntimeHasTimeZonesCharsetsAndRootCertificates() throws IOException {
        Files.write(folder.resolve("a.csv"), "city\nΑθήνα\n".getBytes(Charset.forName("x-MacGreek")));
        String sql = """
                SET TimeZone = 'Asia/Kathmandu';
                SELECT city, strftime(TIMESTAMPTZ '2026-05-08 00:00Z', '%A %B %H:%M') AS local
                FROM read_csv('a.csv', header = true, encoding = 'x-MacGreek')""";

        assertThat(Shell.in(folder)
                        .run(Image.SLUICE, "sql", "--format=csv", sql)
                        .succeeded()
                        .out())
                .isEqualTo("city,local\nΑθήνα,Friday May 05:45\n");
        assertThat(Shell.in(folder)
                        .run(Image.HOME.resolve("runtime/bin/keytool"), "-list", "-cacerts")
                        .out())
                .containsIgnoringCase("amazon");
    }

    @Test
    void itLoadsACatalogsDriverOnlyForALakeOfThatKind() {
        Shell shell = Shell.in(folder).with(Map.of("SLUICE_JAVA_OPTIONS", "-Xlog:class+load"));
        assertThat(shell.run(Image.SLUICE, "sql", "SELECT 1").succeeded().out())
                .doesNotContain("org.sqlite.", "org.postgresql.");

        PostgresServer postgres = PostgresServer.shared();
        String sql =
                "ATTACH 'ducklake:%s' AS lake (DATA_PATH 'files'); CREATE TABLE lake.t AS FROM range(20); SELECT 'sum ' || sum(range) FROM lake.t";
        assertThat(shell.run(Image.SLUICE, "sql", sql.formatted("lake.sqlite"))
                        .succeeded()
                        .out())
                .contains("sum 190", "org.sqlite.JDBC ")
                .doesNotContain("org.postgresql.Driver ");
        assertThat(shell.run(Image.SLUICE, "sql", sql.formatted("postgres:" + postgres.address(postgres.newDatabase())))
                        .succeeded()
                        .out())
                .contains("sum 190", "org.postgresql.Driver ")
                .doesNotContain("org.sqlite.JDBC ");
    }

    @Test
    void theEntryPointBecomesItsOwnJavaAndStopsOnSigterm() throws Exception {
        Files.writeString(folder.resolve("long.sql"), "SELECT max(md5(i::VARCHAR)) FROM range(100000000000) t(i)");
        Shell.Running job = Shell.in(folder).start(Image.SLUICE, "run", "long.sql");
        while (job.process().isAlive() && !Shell.read(job.err()).contains("Using memory")) {
            Thread.sleep(20);
        }
        Optional<String> program = job.process().info().command();

        job.process().destroy();

        assertThat(job.await().summary().text("exit_code")).isEqualTo("143");
        assertThat(program).contains(Image.HOME.resolve("runtime/bin/java").toString());
    }

    @Test
    void itsCacheHoldsNoMachineCodeSinceItRunsOnOtherCpus() {
        Shell shell =
                Shell.in(folder).with(Map.of("SLUICE_JAVA_OPTIONS", "-XX:+AOTAdapterCaching -Xlog:aot+codecache+init"));
        assertThat(shell.run(Image.SLUICE, "--version").succeeded().out()).contains("AOT Code Cache is empty");
    }

    @Test
    void leavesRoomForTheBase() throws IOException {
        try (Stream<Path> files = Files.walk(Image.HOME)) {
            assertThat(files.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                            .mapToLong(file -> file.toFile().length())
                            .sum())
                    .isLessThan(MOST_BYTES);
        }
    }

    @Test
    void theDockerfilePinsItsBasesAndRunsTheseScripts() {
        List<String> lines =
                Shell.read(Shell.PROJECT.resolve("Dockerfile")).lines().toList();
        assertThat(lines)
                .contains("USER 10001:10001", "ENTRYPOINT [\"/opt/sluice/bin/sluice\"]")
                .anyMatch(line -> line.endsWith("bin/image-root \"$(bin/dist)\" /opt/sluice"))
                .filteredOn(line -> line.startsWith("FROM"))
                .hasSize(3)
                .allMatch(line -> line.matches("FROM \\S+:(\\d+\\.\\d+\\.\\d+|\\w+-\\d{8}).*"));
    }
}
