package dev.sluice.ducklake;

import static dev.sluice.error.ErrorKind.DATA;
import static dev.sluice.error.ErrorKind.TRY_AGAIN;
import static dev.sluice.error.ErrorKind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.testkit.PostgresServer;
import dev.sluice.testkit.SharedFiles;
import dev.sluice.testkit.TestLake;
import dev.sluice.testkit.s3.Folders;
import dev.sluice.testkit.s3.MinioProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttachTest {
    @TempDir
    Path folder;

    @AutoClose
    final LakeSession session = new LakeSession();

    @Test
    void aLakeThatDuckDbWroteIsRead() throws IOException {
        Path shared = SharedFiles.find("ducklake/deletes-0.3");
        byte[] before = Files.readAllBytes(shared.resolve("derived-1.0.sqlite"));
        session.run("ATTACH 'ducklake:sqlite:" + shared.resolve("derived-1.0.sqlite")
                + "' AS lake (READ_ONLY, OVERRIDE_DATA_PATH true, DATA_PATH '"
                + shared.resolve("delete_ignore_extra_columns") + "')");

        assertThat(session.one("SELECT count(*), sum(id) FROM lake.test")).isEqualTo("91|4095");
        assertThat(session.one("SELECT count(*), sum(id) FROM lake.main.test AT (VERSION => 1)"))
                .isEqualTo("100|4950");
        assertThat(session.one("SELECT count(*) FROM lake.test AT (TIMESTAMP => '2025-09-16 14:17:19+02')"))
                .isEqualTo("100");
        assertThat(
                        session.lines(
                                "SELECT snapshot_id, change_type, min(id), max(rowid) FROM lake.table_changes('test', 0, 2) GROUP BY ALL ORDER BY 1"))
                .containsExactly("1|insert|0|99", "2|delete|91|99");
        assertThat(session.one("SELECT changes FROM lake.snapshots() WHERE snapshot_id = 1"))
                .isEqualTo("{tables_created=[main.test], tables_inserted_into=[1]}");
        assertThat(shared.resolve("derived-1.0.sqlite")).hasBinaryContent(before);
    }

    @Test
    void aBarePathIsASqliteCatalogWithItsFilesBesideIt() {
        Path catalog = folder.resolve("new folder/my lake?x=1#.ducklake");
        session.run("ATTACH 'ducklake:" + catalog + "'; CREATE TABLE \"my lake?x=1#\".t AS FROM range(20)");
        assertThat(catalog).binaryContent().startsWith("SQLite format 3".getBytes(StandardCharsets.UTF_8));
        assertThat(Folders.files(Path.of(catalog + ".files")))
                .singleElement()
                .asString()
                .contains("/main/t/ducklake-");
    }

    @Test
    void whatIsNoLakeIsRefusedAndLeftAsItIs() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "not a database, but long enough to have a header");
        session.fails("ATTACH 'ducklake:" + text + "' AS lake", USAGE, text.toString(), "not a database");
        session.fails("ATTACH 'ducklake:" + folder.resolve("typo") + "' AS lake (READ_ONLY)", DATA, "There is no lake");
        session.fails(
                "ATTACH 'ducklake:" + folder.resolve("a") + "' AS lake (DATA_PATH 'gs://bucket/')", USAGE, "gs://");
        session.fails("ATTACH 'ducklake:" + folder + "' AS lake", USAGE, "local file");
        session.fails("ATTACH 'ducklake:mysql:db=x' AS lake", USAGE, "mysql is not supported");
        session.fails("ATTACH 'ducklake:duckdb:x.db' AS lake", USAGE, "DuckDB file");
        session.fails("ATTACH '" + folder.resolve("plain.db") + "' AS db", USAGE, "Only a DuckLake");
        assertThat(Folders.files(folder)).containsExactly(text);
    }

    @Test
    void aPostgresAddressMayBePairsAUriOrVariables() {
        PostgresServer server = PostgresServer.shared();
        String database = server.newDatabase();
        session.fails("ATTACH 'ducklake:postgres:" + server.address(database) + "' AS lake", USAGE, "DATA_PATH");
        session.run("ATTACH 'ducklake:postgres:" + server.address(database) + "' AS a (DATA_PATH '" + folder
                + "', METADATA_SCHEMA 'My \"lake\"'); CREATE TABLE a.t AS SELECT 42 AS n");
        String options = " (READ_ONLY, METADATA_SCHEMA 'My \"lake\"'); FROM %s.t";
        String uri = "postgresql://sluice:" + PostgresServer.PASSWORD.replace("-", "%2D") + "@127.0.0.1:"
                + server.port() + "/" + database + "?sslmode=disable";
        assertThat(session.one("ATTACH 'ducklake:" + uri + "' AS b" + options.formatted("b")))
                .isEqualTo("42");
        assertThat(session.one("ATTACH 'ducklake:postgres:" + uri + "' AS c" + options.formatted("c")))
                .isEqualTo("42");
        Map<String, String> variables = Map.of(
                "PGHOST",
                "127.0.0.1",
                "PGPORT",
                "" + server.port(),
                "PGUSER",
                "sluice",
                "PGPASSWORD",
                PostgresServer.PASSWORD,
                "PGDATABASE",
                "other");
        try (LakeSession other = new LakeSession(variables, 1L << 28, PublishSettings.DEFAULT)) {
            assertThat(other.one(
                            "ATTACH 'ducklake:postgres: dbname = ''" + database + "''' AS d" + options.formatted("d")))
                    .isEqualTo("42");
        }
    }

    @Test
    void noErrorQuotesAPassword() throws IOException {
        String server = "host=127.0.0.1 port=" + PostgresServer.shared().port() + " user=sluice dbname=postgres ";
        Map<String, ErrorKind> paths = Map.of(
                "postgres:" + server + "password=hunter2",
                USAGE,
                "postgres:" + server + "password=my hunter2=x",
                USAGE,
                "postgres:" + server + "password=''hunter2",
                USAGE,
                "postgres:host=127.0.0.1 port=" + MinioProcess.freePort() + " password=hunter2",
                TRY_AGAIN,
                "postgresql://me:hunter2/x@127.0.0.1/db",
                USAGE,
                "postgresql://me:hunter2%@127.0.0.1/db",
                USAGE,
                "postgress:password=hunter2",
                USAGE,
                "dbname=x password=hunter2",
                USAGE);
        paths.forEach((path, kind) -> assertThatThrownBy(() -> session.run("ATTACH 'ducklake:" + path + "' AS lake"))
                .as(path)
                .isInstanceOfSatisfying(
                        SluiceException.class, e -> assertThat(e.kind()).isEqualTo(kind))
                .hasMessageNotContaining("hunter2"));
    }

    @Test
    void aConnectionThatTheServerHasEndedIsMadeAgain() {
        TestLake lake = new TestLake(TestLake.Kind.POSTGRES, folder);
        try (LakeSession writer = new LakeSession(lake)) {
            writer.run("CREATE TABLE t (n INT); BEGIN; INSERT INTO t VALUES (1)");
            assertThat(
                            lake.lines(
                                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'sluice' AND datname = current_database()"))
                    .containsExactly("1");
            assertThat(writer.one("COMMIT; SELECT count(*) FROM t")).isEqualTo("1");
        }
    }

    /** A relay passes the COMMIT on, and then cuts the connection. */
    @Test
    void aCommitWhoseReplyIsLostIsNotRepeated() throws IOException {
        TestLake lake = new TestLake(TestLake.Kind.POSTGRES, folder);
        int port = PostgresServer.shared().port();
        try (CuttingRelay relay = new CuttingRelay(port);
                LakeSession writer = new LakeSession(lake.minio.environment(), 1L << 28, PublishSettings.DEFAULT)) {
            writer.run(lake.attach().replace("port=" + port, "sslmode=disable port=" + relay.port())
                    + "CREATE TABLE lake.t (n BIGINT); BEGIN; INSERT INTO lake.t FROM range(20)");
            relay.cutAtReply("COMMIT");
            assertThat(writer.one("COMMIT; SELECT count(*), sum(n), (FROM lake.last_committed_snapshot()) FROM lake.t"))
                    .isEqualTo("20|190|2");
            assertThat(relay.hasCut()).isTrue();
        }
    }
}
