package dev.sluice.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.acceptance.Shipped.Archive;
import dev.sluice.testkit.s3.MinioServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution archive, as a user unpacks it. */
class ArchiveTest {
    @TempDir
    Path folder;

    @Test
    void firstRunsThatStartTogetherAllAnswerAndOneTrainsTheCache() {
        assertThat(Archive.FIRST_RUNS)
                .allSatisfy(run -> assertThat(run.succeeded().out()).isEqualTo("answer\n42\n"))
                .filteredOn(run -> !run.err().isEmpty())
                .singleElement()
                .satisfies(
                        run -> assertThat(run.err()).contains("start-up cache").hasLineCount(1));
        assertThat(Shipped.startsFromCache(Shell.in(folder), Archive.SLUICE)).isTrue();
    }

    @Test
    void hasNoSparkModuleAndSaysHowToGetIt() throws IOException {
        Files.writeString(folder.resolve("job.sql"), "COPY (SELECT 1) TO 'one.parquet'");
        Shell.Result result = Shell.in(folder).run(Archive.SLUICE, "run", "job.sql", "--engine", "spark");
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("bin/dist --spark", "app/modules");
    }

    @Test
    void runsThroughLinksWithTheSameCache() throws IOException {
        Files.createSymbolicLink(folder.resolve("home"), Archive.HOME);
        Files.createSymbolicLink(folder.resolve("sluice"), Path.of("home/bin/sluice"));
        for (String link : List.of("./sluice", "home/bin/sluice")) {
            Shell.Result result = Shell.in(folder).run("env", link, "--version").succeeded();
            assertThat(result.out()).startsWith("sluice 0.");
            assertThat(result.err()).isEmpty();
        }
    }

    @Test
    void anotherUserTakesTheCacheOfWhoeverInstalledIt() {
        assertThat(Shipped.startsFromCache(Shell.in(Archive.HOME), Shipped.asOrdinaryUser(), Archive.SLUICE))
                .isTrue();
    }

    @Test
    void runsWhereNothingIsWritable() {
        Path home = Archive.unpack("read-only");
        Shell.in(home).run("chmod", "-R", "a-w", home).succeeded();
        MinioServer minio = Shipped.Lake.MINIO;
        Shell shell = Shell.in(home)
                .with(minio.environment())
                .with(Map.of("HOME", home.toString(), "SLUICE_JAVA_OPTIONS", "-Djava.io.tmpdir=" + home.getRoot()));
        String bucket = minio.newBucket();
        String sql = Stream.of("snappy", "zstd", "lz4", "gzip")
                .map(codec -> "COPY (FROM range(1000) t(i)) TO 's3://%s/%s.parquet' (COMPRESSION %2$s);"
                        .formatted(bucket, codec))
                .collect(Collectors.joining("", "", "SELECT sum(i) AS n FROM 's3://" + bucket + "/*.parquet'"));

        Shell.Result result =
                shell.run(Shipped.asOrdinaryUser(), home.resolve("bin/sluice"), "sql", "--format=csv", sql);

        assertThat(result.succeeded().out()).isEqualTo("n\n1998000\n");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void aReadOnlyInstallationTrainsInTheUsersCacheFolderAndDoesNotRepeatAFailure() throws IOException {
        Path home = Archive.unpack("installed by another");
        Path user = Shipped.newFolder("user");
        // A Java without keytool, so that training fails at once.
        Path java = Path.of(System.getProperty("java.home"));
        Files.createSymbolicLink(Files.createDirectory(user.resolve("bin")).resolve("java"), java.resolve("bin/java"));
        Files.copy(java.resolve("release"), user.resolve("release"));
        Shell shell = Shell.in(user).with(Map.of("JAVA_HOME", user.toString(), "HOME", user.toString()));
        shell.run("chmod", "-R", "a-w", home).succeeded();
        shell.run("chmod", "a+w", user).succeeded();

        Object[] command = {Shipped.asOrdinaryUser(), home.resolve("bin/sluice"), "sql", "SELECT 1"};
        assertThat(shell.run(command).succeeded().err()).contains("will start slowly", user + "/.cache/sluice");
        assertThat(shell.run(command).succeeded().err()).isEmpty();
    }

    @Test
    void withoutJava25SaysHowToGetIt() throws IOException {
        // The search also looks in the system's folders, so it is asked for a program that only this old Java has.
        Files.createSymbolicLink(Files.createDirectory(folder.resolve("bin")).resolve("old-java"), Path.of("/bin/sh"));
        Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"21.0.9\"\n");

        Shell.Result result = Shell.in(folder)
                .with(Map.of("JAVA_HOME", folder.toString()))
                .run("bash", "-euc", "source \"$0\"; find_jdk old-java", Archive.HOME.resolve("bin/lib/jdk.sh"));

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("no JDK 25", "Install", "JAVA_HOME").hasLineCount(1);
    }

    @Test
    void completesOptionsInBash() {
        String script = """
                source "$0"
                COMP_LINE='sluice run --dry' COMP_WORDS=(sluice run --dry) COMP_CWORD=2
                _complete_sluice
                echo "${COMPREPLY[@]}"
                """;
        assertThat(Shell.in(folder)
                        .run("bash", "-c", script, Archive.HOME.resolve("completion/sluice.bash"))
                        .out())
                .isEqualTo("--dry-run\n");
    }

    @Test
    void theJarsHoldNoTestLibraryNoDuckDbAndNoHadoop() throws IOException {
        Pattern unwanted = Pattern.compile(
                "(junit|opentest4j|assertj|jqwik|archunit|testcontainers|duckdb|apache/hadoop|apache/spark|io/trino|sluice/(testkit|codegen|bench))/");
        assertThat(jars()).hasSizeGreaterThan(10);
        for (String jar : jars()) {
            assertThat(entriesOf(jar))
                    .as(jar)
                    .noneMatch(name -> unwanted.matcher(name).find());
        }
    }

    @Test
    void everyLibraryComesWithItsLicence() throws IOException {
        String listed = Shell.read(Archive.HOME.resolve("licenses/README.md"));
        for (String jar : jars()) {
            if (!jar.startsWith("sluice-")
                    && entriesOf(jar).stream().noneMatch(name -> name.matches("META-INF/LICENSE(\\.\\w+)?"))) {
                assertThat(listed).as("%s holds no licence", jar).contains("`" + jar.replaceFirst("-\\d.*", "") + "`");
            }
        }
        assertThat(Archive.HOME.resolve("LICENSE")).content().contains("Apache License");
    }

    private static List<String> jars() throws IOException {
        return Files.readAllLines(Archive.HOME.resolve("app/jars"));
    }

    private static List<String> entriesOf(String jar) throws IOException {
        try (ZipFile zip =
                new ZipFile(Archive.HOME.resolve("app/lib").resolve(jar).toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
