package dev.sluice.ducklake;

import static dev.sluice.error.ErrorKind.DATA;
import static dev.sluice.error.ErrorKind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.publish.PublishSettings;
import dev.sluice.testkit.DuckDb;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LakeTablesTest extends OnBothCatalogs {
    private static final String ALL_TYPES = """
            SELECT * FROM (VALUES
              (1, true, (-128)::TINYINT, -9223372036854775807::BIGINT, 4294967295::UINTEGER, 18446744073709551615::UBIGINT, 0.1::FLOAT, 'nan'::DOUBLE, -1.50::DECIMAL(9,2),
               12345678901234567890.123456789::DECIMAL(38,9), 'it''s "x", \\ {y}', '\\x00\\xFF'::BLOB, '{"a": [1]}'::JSON, '0190a8b3-0000-7000-8000-000000000001'::UUID,
               DATE '0044-03-15 (BC)', TIME '23:59:59.999999', TIMESTAMP '2026-01-15 12:30:00.12', TIMESTAMPTZ '2026-01-15 12:30:00+05:30', TIMESTAMP_NS '2026-01-15 12:30:00.123456789',
               TIMESTAMP_MS '2026-01-15 12:30:00.123', [1, NULL], {'a': 'x, y', 'b': ['', 'NULL', NULL, ' it''s ']}, MAP {'k=1': {'v': 1.5}}),
              (2, false, 127, 9223372036854775807, 0, 0, '-inf', 1e300, 9999999.99, -1, '', ''::BLOB, 'null', 'ffffffff-0000-7000-8000-000000000001',
               'infinity', '00:00:00', '-infinity', '1900-01-01 00:00:00+00', '1970-01-01', '1969-12-31 23:59:59.999', [], {'a': NULL, 'b': NULL}, MAP {}),
              (3, NULL, NULL, NULL, NULL, NULL, NULL, -0.0::DOUBLE, NULL, NULL, repeat('é😀', 200), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
            ) v(id, b, i8, i64, u32, u64, f, d, dec, wide, s, bytes, j, u, day, t, ts, tz, ns, ms, list, struct, map)""";

    @Test
    void everyTypeComesBackFromTheCatalogAndFromFiles() {
        LakeSession session = open();
        session.run("SET TimeZone = 'Asia/Tokyo'");
        DuckDb.Result expected = session.run(ALL_TYPES);
        session.run("CREATE TABLE inlined AS " + ALL_TYPES);
        assertThat(lake.files()).isEmpty();
        session.run("CALL set_option('data_inlining_row_limit', 0); CREATE TABLE stored AS " + ALL_TYPES);

        assertThat(session.run("FROM inlined ORDER BY id")).isEqualTo(expected);
        assertThat(session.run("FROM stored ORDER BY id")).isEqualTo(expected);
        String totals =
                "SELECT column_id, contains_null, contains_nan, min_value, max_value FROM ducklake_table_column_stats WHERE column_id <> 11 AND table_id = %d ORDER BY 1";
        assertThat(lake.lines(totals.formatted(1)))
                .isEqualTo(lake.lines(totals.formatted(2)))
                .contains("2|1|null|0|1", "8|0|1|0.0|1e+300", "9|1|null|-1.50|9999999.99");
        session.run("CHECKPOINT");
        assertThat(lake.lines("SELECT count(*) FROM ducklake_inlined_data_1_1")).containsExactly("0");
        assertThat(session.run("FROM inlined ORDER BY id")).isEqualTo(expected);
        audit();
    }

    @Test
    void valuesThatTheCatalogWouldChangeGoToFiles() {
        LakeSession session = open();
        String rows =
                "SELECT 'a' || chr(0) || 'b' AS s, INTERVAL '1 month 2 days 3 ms' AS i, 170141183460469231731687303715884::HUGEINT AS h, TIMESTAMP_S '2026-01-01 01:02:03' AS t";
        session.run("CREATE TABLE odd AS " + rows
                + "; CREATE TABLE nul AS SELECT chr(0) AS s; CREATE TABLE names AS SELECT 1 AS row_id, 2 AS xmin");
        assertThat(session.run("FROM odd")).isEqualTo(session.run(rows));
        assertThat(session.one("SELECT unicode(s), n.* FROM nul, names n WHERE s = chr(0)"))
                .isEqualTo("0|1|2");
        assertThat(lake.files()).hasSize(3);
    }

    @Test
    void usersNamesStayNames() {
        LakeSession session = open();
        String name = "\"a\"\"; DROP TABLE ducklake_table; --,?/../é\"";
        session.run(
                "CREATE SCHEMA %1$s; CREATE TABLE %1$s.%1$s (%1$s VARCHAR DEFAULT 'NULL', n INT); INSERT INTO %1$s.%1$s (n) VALUES (1)"
                        .formatted(name));
        session.run(
                "ALTER TABLE %1$s.%1$s SET PARTITIONED BY (%1$s); INSERT INTO %1$s.%1$s SELECT '../''?', 2 FROM range(20)"
                        .formatted(name));
        session.run("CREATE VIEW v(%1$s) AS SELECT %1$s FROM lake.%1$s.%1$s".formatted(name));

        assertThat(open().lines("SELECT DISTINCT %s FROM v ORDER BY 1".formatted(name)))
                .containsExactly("../'?", "NULL");
        assertThat(session.one("SELECT count(*) FROM %1$s.%1$s WHERE %1$s = '../''?'".formatted(name)))
                .isEqualTo("20");
        assertThat(lake.files()).singleElement().asString().doesNotContain("/../");
        assertThat(session.one("SELECT changes['schemas_created'][1] FROM snapshots() WHERE snapshot_id = 1"))
                .isEqualTo("a\"; DROP TABLE ducklake_table; --,?/../é");
        assertThat(lake.lines("SELECT sql FROM ducklake_view").getFirst()).contains("{DUCKLAKE_CATALOG}.");
    }

    @Test
    void alteringColumnsRewritesNoFile() {
        LakeSession session = open();
        session.run("""
                CREATE TABLE t AS SELECT i::INT AS id, 'old' AS gone, (i / 10)::FLOAT AS f, {'a': i::INT, 'b': 'x'} AS s, [{'p': 1}] AS l, TIMESTAMP '2026-01-01' AS ts FROM range(20) r(i);
                INSERT INTO t VALUES (20, 'old', 0.1, NULL, [NULL, {'p': 2}], NULL)""");
        List<String> files = lake.files();
        session.run("""
                ALTER TABLE t DROP gone; ALTER TABLE t ADD gone VARCHAR DEFAULT 'new'; ALTER TABLE t RENAME id TO key; ALTER TABLE t ALTER key TYPE DECIMAL(20,2);
                ALTER TABLE t ALTER f TYPE DOUBLE; ALTER TABLE t ALTER ts TYPE TIMESTAMPTZ; ALTER TABLE t ADD COLUMN s.c INT DEFAULT 7; ALTER TABLE t DROP COLUMN s.b;
                ALTER TABLE t RENAME COLUMN s.a TO z; ALTER TABLE t ALTER l TYPE STRUCT(p BIGINT, q TEXT)[]; ALTER TABLE t RENAME TO u; SET TimeZone = 'Asia/Tokyo'""");

        assertThat(lake.files()).isEqualTo(files);
        assertThat(session.lines("SELECT *, s.z, s.c FROM u WHERE key IN (1, 20) ORDER BY key"))
                .containsExactly(
                        "1.00|0.10000000149011612|{'z': 1, 'c': 7}|[{'p': 1, 'q': NULL}]|2026-01-01 09:00:00+09|new|1|7",
                        "20.00|0.10000000149011612|null|[NULL, {'p': 2, 'q': NULL}]|null|new|null|null");
        assertThat(session.one("SELECT count(*) FROM u WHERE f = 1.9::FLOAT::DOUBLE"))
                .isEqualTo("1");
        session.run("ALTER TABLE u DROP COLUMN s.z");
        assertThat(session.lines("SELECT s FROM u WHERE key > 18 ORDER BY key")).containsExactly("{'c': 7}", "null");
        assertThat(session.one("SELECT id, gone, s FROM t AT (VERSION => 2) WHERE id = 3"))
                .isEqualTo("3|old|{'a': 3, 'b': x}");
        session.fails("ALTER TABLE u ALTER key TYPE INT", USAGE, "can only be widened");
        session.fails("ALTER TABLE u ADD r DOUBLE DEFAULT random()", USAGE, "constant");
        session.fails("ALTER TABLE u ALTER ts SET NOT NULL", DATA, "NULL");
        audit();
    }

    @Test
    void aColumnThatOneTransactionAddsAndDropsDoesNotComeBack() {
        LakeSession session = open();
        session.run(
                "BEGIN; CREATE TABLE t AS SELECT i, 'secret' AS s FROM range(20) r(i); ALTER TABLE t DROP s; COMMIT");
        assertThat(open().lines("ALTER TABLE t ADD other VARCHAR; SELECT DISTINCT other FROM t"))
                .containsExactly("null");
    }

    @Test
    void filesArePartitionedSortedAndCutToSize() {
        LakeSession session = open();
        session.run("""
                CREATE TABLE t (id BIGINT, day DATE, kind VARCHAR); ALTER TABLE t SET PARTITIONED BY (kind, year(day), bucket(2, id)); ALTER TABLE t SET SORTED BY (id DESC);
                INSERT INTO t SELECT i, DATE '2025-12-31' + (i % 2)::INT, CASE WHEN i % 3 > 0 THEN 'a/b' END FROM range(100) r(i)""");
        assertThat(lake.files())
                .hasSize(8)
                .anyMatch(key ->
                        key.matches("lake/main/t/kind=a%2Fb/year=2026/bucket=1/ducklake-[-0-9a-f]{36}\\.parquet"))
                .anyMatch(key -> key.contains("kind=__HIVE_DEFAULT_PARTITION__/year=2025/"));
        assertThat(
                        session.one(
                                "SELECT bool_and(id < before) FROM (SELECT id, lag(id) OVER (PARTITION BY filename ORDER BY file_row_number) AS before FROM t)"))
                .isEqualTo("true");
        assertThat(session.one("SELECT filename FROM t WHERE id = 34")).contains("bucket=" + 2017239379 % 2);
        assertThat(session.filesRead()).isLessThanOrEqualTo(4);

        session.run(
                "ALTER TABLE t SET SORTED BY (-id, day); ALTER TABLE t RENAME id TO \"my id\"; INSERT INTO t VALUES (1, NULL, NULL)");
        assertThat(
                        lake.lines(
                                "SELECT expression FROM ducklake_sort_expression JOIN ducklake_sort_info USING (sort_id) WHERE end_snapshot IS NULL ORDER BY sort_key_index"))
                .containsExactly("-\"my id\"", "day");
        session.fails("ALTER TABLE t DROP \"my id\"", USAGE, "my id");
        session.fails("ALTER TABLE t DROP kind", USAGE, "RESET PARTITIONED BY");

        session.run(
                "CREATE TABLE big (h UBIGINT); CALL set_option('target_file_size', '1MB', table_name => 'big'); INSERT INTO big SELECT hash(i) FROM range(500000) r(i)");
        assertThat(
                        session.one(
                                "SELECT count(*) BETWEEN 2 AND 5, max(data_file_size_bytes) < 2.1e6 FROM lake.list_files('big')"))
                .isEqualTo("true|true");
        audit();
    }

    @Test
    void pruningOpensOnlyFilesThatCanMatchAndChangesNoResult() {
        LakeSession session = open();
        session.run("CREATE TABLE t (n BIGINT, d DECIMAL(10,2), s VARCHAR, day DATE, tz TIMESTAMPTZ, f DOUBLE)");
        for (int file = -2; file < 3; file++) {
            session.run("""
                    INSERT INTO t SELECT i, i / 4, chr(%d) || i, DATE '2026-01-01' + i::INT, TIMESTAMPTZ '2026-01-01' + INTERVAL (i) HOURS, CASE WHEN i = -21 THEN 'nan'::DOUBLE ELSE i END
                    FROM range(%d, %d) r(i)""".formatted(List.of(65, 97, 233, 0xFF21, 0x1F600).get(file + 2), file * 20, file * 20 + 20));
        }
        Map<String, Integer> filesNeeded = Map.of(
                "n = 9",
                1,
                "n >= 20",
                2,
                "-21 >= n",
                1,
                "d < -5",
                1,
                "d IN (0.25, 14.75)",
                2,
                "s > 'Ａ'",
                2,
                "day < DATE '2026-01-01'",
                2,
                "tz >= TIMESTAMPTZ '2026-01-02 16:00:00+00'",
                1,
                "f > 45",
                2,
                "n IS NULL",
                0);
        filesNeeded.forEach((condition, files) -> {
            List<String> rows = session.lines("FROM t WHERE " + condition);
            assertThat(session.filesRead()).as(condition).isEqualTo((long) files);
            assertThat(rows)
                    .as(condition)
                    .isEqualTo(session.lines("SET enable_optimizer = false; FROM t WHERE " + condition));
            session.run("RESET enable_optimizer");
        });

        // The catalog's query leaves these out before their rows are even looked at.
        lake.catalog("UPDATE ducklake_data_file SET file_format = 'orc' WHERE row_id_start <> 40");
        for (String condition : List.of("n = 9", "d = 2.25", "s = 'é9'", "day = '2026-01-10'")) {
            assertThat(session.one("SELECT n FROM t WHERE " + condition)).isEqualTo("9");
        }
        session.fails("FROM t", DATA, "orc");
    }

    @Test
    void aMergeOpensOnlyTheFilesThatHoldItsKeys() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t (part INT, id BIGINT, v INT) PARTITIONED BY (part); INSERT INTO t SELECT i // 10000, i, 0 FROM range(100000) r(i)");
        lake.files().stream()
                .filter(key -> !key.contains("part=1/") && !key.contains("part=8/"))
                .forEach(key -> lake.minio.deleteAll(lake.bucket, key));

        session.run("""
                MERGE INTO t USING (SELECT i AS id FROM range(10000, 11500) r(i) UNION ALL FROM range(85000, 86500) UNION ALL SELECT 200000) s USING (id)
                WHEN MATCHED THEN UPDATE SET v = 1 WHEN NOT MATCHED THEN INSERT VALUES (20, s.id, 2)""");

        assertThat(
                        session.lines(
                                "SELECT v, count(*), bool_and(rowid % 10000 = id % 10000) FROM t WHERE part IN (1, 8) GROUP BY v ORDER BY v"))
                .containsExactly("0|17000|true", "1|3000|true");
        session.fails("SELECT sum(v) FROM t", DATA, "is missing");
    }

    @Test
    void timeTravelGoesByVersionOrByTime() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t AS SELECT 1 AS n; UPDATE t SET n = 2; CREATE OR REPLACE TABLE t AS SELECT n + 1 AS m FROM t");
        String second = session.one("SELECT snapshot_time FROM snapshots() WHERE snapshot_id = 2");

        assertThat(session.one("SELECT a.n, b.n, c.m FROM t a AT (VERSION => 1), t b AT (TIMESTAMP => TIMESTAMPTZ '"
                        + second + "'), t c AT (TIMESTAMP => now())"))
                .isEqualTo("1|2|3");
        assertThat(session.one("FROM t AT (TIMESTAMP => TIMESTAMPTZ '" + second + "' - INTERVAL 1 MICROSECOND)"))
                .isEqualTo("1");
        session.fails("FROM t AT (VERSION => 9)", USAGE, "no snapshot 9", "the newest is 3");
        session.fails("FROM t AT (TIMESTAMP => DATE '2001-01-01')", USAGE, "no snapshot at or before");
        LakeSession pinned = open("SNAPSHOT_VERSION 1");
        assertThat(pinned.one("FROM t")).isEqualTo("1");
        pinned.fails("DELETE FROM t", USAGE, "read-only");
        open("READ_ONLY").fails("CHECKPOINT lake", USAGE, "read-only");
    }

    @Test
    void aFailedStatementLeavesNoRowAndNoFile() {
        LakeSession session = open();
        session.run("CREATE TABLE t (n BIGINT NOT NULL)");
        session.fails("INSERT INTO t VALUES (1), (NULL)", DATA, "\"n\"", "NOT NULL");
        session.fails("INSERT INTO t SELECT nullif(i, 299999) FROM range(300000) r(i)", DATA, "NOT NULL");
        session.fails("CREATE TABLE e AS SELECT 'a'::ENUM('a') AS x", USAGE, "Cast it to VARCHAR");
        session.run(
                "BEGIN; INSERT INTO t FROM range(100); DELETE FROM t WHERE n < 50; CREATE TABLE u AS FROM t; ROLLBACK");
        assertThat(session.one("SELECT count(*), (FROM current_snapshot()) FROM t"))
                .isEqualTo("0|1");
        assertThat(lake.files()).isEmpty();
    }

    @Test
    void optionsAndCommitMessagesAreKept() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t (n INT); CALL lake.set_option('parquet_compression', 'zstd', table_name => 't'); CALL lake.set_option('require_commit_message', true)");
        session.fails(
                "CALL lake.set_option('parquet_compresion', 'zstd')", USAGE, "not supported", "parquet_compression");
        session.fails("CALL lake.set_option('expire_older_than', 'soon')", USAGE, "INTERVAL");
        LakeSession later = open();
        later.fails("INSERT INTO t FROM range(50)", USAGE, "requires a commit message");
        later.run(
                "BEGIN; INSERT INTO t FROM range(50); CALL lake.set_commit_message('etl', 'first load', extra_info => '{}'); COMMIT");

        assertThat(
                        later.one(
                                "SELECT author, commit_message, commit_extra_info, changes FROM snapshots() WHERE snapshot_id = (FROM last_committed_snapshot())"))
                .isEqualTo("etl|first load|{}|{tables_inserted_into=[1]}");
        assertThat(later.one("SELECT compression FROM parquet_metadata('" + lake.dataPath() + "main/t/*.parquet')"))
                .isEqualTo("ZSTD");
        assertThat(later.lines("FROM lake.options()"))
                .contains("parquet_compression|zstd|TABLE|main.t", "version|1.0|GLOBAL|null");
    }

    @Test
    void existingFilesAreRegisteredByNameAndNeverDeleted() {
        LakeSession session = open();
        String old = "s3://" + lake.bucket + "/old";
        session.run("COPY (SELECT {'y': i, 'x': 'a'} AS s, i::INT AS \"ID\", i % 2 AS part FROM range(100) r(i)) TO '"
                + old + "' (FORMAT parquet, PARTITION_BY (part))");
        session.run(
                "CREATE TABLE t (id BIGINT NOT NULL, part INT, s STRUCT(x TEXT, y BIGINT), note TEXT) PARTITIONED BY (part); CREATE TABLE narrow (id SMALLINT); CREATE TABLE few (id INT)");
        String add = "CALL ducklake_add_data_files('lake', '%s', '" + old + "/**/*.parquet'%s)";
        session.fails(add.formatted("t", ""), DATA, "lacks the column \"note\"", "allow_missing");
        session.fails(add.formatted("narrow", ", ignore_extra_columns => true"), DATA, "INTEGER", "SMALLINT");
        session.fails(add.formatted("few", ""), DATA, "ignore_extra_columns");
        session.run(add.formatted("t", ", allow_missing => true"));
        session.fails(add.formatted("t", ", allow_missing => true"), USAGE, "twice");

        assertThat(session.one("ALTER TABLE t RENAME id TO key; FROM t WHERE key = 7 AND part = 1"))
                .isEqualTo("7|1|{'x': a, 'y': 7}|null");
        assertThat(session.filesRead()).isOne();
        assertThat(
                        lake.lines(
                                "SELECT min_value, max_value FROM ducklake_table_column_stats WHERE table_id = 1 AND column_id < 3 ORDER BY column_id"))
                .containsExactly("0|99", "0|1");
        session.run(
                "DELETE FROM t WHERE key < 96; CALL set_option('expire_older_than', '0 days'); CALL set_option('delete_older_than', '0 days'); CHECKPOINT");
        assertThat(session.one("SELECT sum(key), sum(part) FROM t")).isEqualTo("390|2");
        assertThat(lake.minio.keys(lake.bucket, "old/")).hasSize(2);
    }

    @Test
    void format11IsReadAndWritten() {
        LakeSession session = open("DUCKLAKE_VERSION '1.1'");
        session.run("""
                CREATE TABLE t (row_id INT, s VARCHAR, day DATE) PARTITIONED BY (epoch_month(day)); INSERT INTO t VALUES (1, 'a', '1971-02-01');
                INSERT INTO t SELECT i, repeat('z', 300), '1969-12-31' FROM range(20) r(i); DELETE FROM t WHERE row_id > 5; CREATE VIEW v AS FROM t; DROP VIEW v""");
        assertThat(lake.lines(
                        "SELECT _ducklake_row_id, _ducklake_begin_snapshot, row_id FROM ducklake_inlined_data_1_2"))
                .containsExactly("0|2|1");
        assertThat(lake.lines("SELECT max_is_exact FROM ducklake_file_column_stats ORDER BY column_id"))
                .containsExactly("1", "0", "1");
        session.run("CHECKPOINT");
        assertThat(
                        lake.lines(
                                "SELECT partition_value, row_group_count FROM ducklake_file_partition_value JOIN ducklake_data_file USING (data_file_id) ORDER BY data_file_id"))
                .containsExactly("-1|1", "13|1");
        assertThat(open().one("SELECT count(*), sum(row_id) FROM t")).isEqualTo("7|16");
        audit();
    }

    @Test
    void nanosecondsJustBeforeMidnightAreFound() {
        assertThat(open().one("""
        CREATE TABLE t AS SELECT TIMESTAMP_NS '1969-12-31 23:59:59.999999999' AS moment FROM range(20);
        SELECT count(*) FROM t WHERE moment = '1969-12-31 23:59:59.999999999'""")).isEqualTo("20");
    }

    @Test
    void aColumnIsNotWidenedToFewerYears() {
        open().fails(
                        "CREATE TABLE t (moment TIMESTAMP); ALTER TABLE t ALTER moment TYPE TIMESTAMP_NS",
                        USAGE,
                        "fewer years");
    }

    @Test
    void manyLargeValuesAreNotInlined() {
        assertThat(open().lines("""
        CREATE TABLE t WITH (data_inlining_row_limit = 1000) AS SELECT repeat('x', 60000) FROM range(200);
        FROM list_files('t')""")).hasSize(1);
    }

    @Test
    void aTableTakesOptions() {
        LakeSession session = open();
        session.run(
                "CREATE TABLE t WITH (data_inlining_row_limit = 0, 'parquet_compression' = 'zstd') AS SELECT 1 AS n WITH DATA");
        session.run("ALTER TABLE t SET (data_inlining_row_limit = 5); INSERT INTO t VALUES (2)");
        assertThat(session.lines("FROM list_files('t')")).hasSize(1);
        assertThat(open().lines("SELECT option_name, value FROM options() WHERE scope_entry = 'main.t'"))
                .containsExactly("data_inlining_row_limit|5", "parquet_compression|zstd");
        assertThat(session.one("SELECT data_path FROM lake.settings()")).isEqualTo(lake.dataPath());
        session.fails("CREATE TABLE u (n INT) WITH (expire_older_than = '1 day')", USAGE, "whole lake");
        session.fails("CREATE TEMP TABLE u (n INT) WITH (sort_on_insert = false)", USAGE, "in memory");
    }

    @Test
    void nothingIsStoredThatNeedsAMacroOfTheSession() {
        LakeSession session = open();
        session.run(
                "CREATE MACRO twice(n) AS 2 * n; CREATE MACRO ones() AS TABLE SELECT 1; CREATE TEMP VIEW own AS SELECT twice(1)");
        session.fails("CREATE MACRO lake.thrice(n) AS 3 * n", USAGE, "Storing a macro in lake");
        session.fails("CREATE VIEW v AS SELECT (SELECT twice(1))", USAGE, "the macro twice");
        session.fails("CREATE VIEW v AS FROM ones()", USAGE, "the macro ones");
        session.fails("CREATE TABLE t (n INT) SORTED BY (twice(n))", USAGE, "the macro twice");
    }

    @Test
    void aBrokenViewIsStillListed() {
        assertThat(open().lines("CREATE TABLE t (n INT); CREATE VIEW v AS FROM t; DROP TABLE t; SHOW ALL TABLES"))
                .containsExactly("lake|main|v|null|null|false");
    }

    @Test
    void attachingChecksTheLake() {
        open().run("CREATE TABLE t AS FROM range(20)");
        try (LakeSession other = new LakeSession(lake.minio.environment(), 1L << 28, PublishSettings.DEFAULT)) {
            String attach = "ATTACH " + DuckDb.literal(lake.path()) + " AS x ";
            other.fails(attach + "(DATA_PATH 'elsewhere')", USAGE, lake.dataPath(), "OVERRIDE_DATA_PATH");
            other.fails(attach + "(ENCRYPTED)", USAGE, "ENCRYPTED is not supported");
            assertThat(other.one(attach + "; SELECT count(*) FROM x.t")).isEqualTo("20");
            other.fails(attach.replace(" x ", " y "), USAGE, "attached already");
            other.run("DETACH x");
            lake.catalog("UPDATE ducklake_metadata SET value = '0.3' WHERE key = 'version'");
            other.fails(attach, USAGE, "format 0.3", "AUTOMATIC_MIGRATION");
        }
    }
}
