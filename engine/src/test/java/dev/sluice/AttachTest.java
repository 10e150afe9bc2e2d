package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.Resources;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.ErrorText;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AttachTest {
    private final MemoryPool lakeMemory = new MemoryPool(1 << 28);
    private final RecordingDatabase lake = new RecordingDatabase("lake", lakeMemory);
    private final TestSession session = new TestSession();
    private final List<AttachCall> attached = new ArrayList<>();

    AttachTest() {
        session.connector.databases = call -> {
            attached.add(call);
            return lake.database;
        };
        session.parameters.put("dir", "/data");
        session.run(
                "LOAD ducklake; ATTACH 'ducklake:' || $dir || '/c.db' AS lake (DATA_PATH $dir, READ_ONLY); CREATE TABLE lake.t AS SELECT 1 AS a");
        lake.events.clear();
    }

    private List<String> eventsOf(String sql) {
        lake.events.clear();
        session.run(sql);
        return lake.events;
    }

    @Test
    void thePathAndOptionsAreExpressions() {
        session.run("ATTACH IF NOT EXISTS 'other' AS LAKE");
        assertThat(attached)
                .containsExactly(new AttachCall(
                        "ducklake:/data/c.db",
                        "lake",
                        Map.of("data_path", List.of(Value.ofText("/data")), "read_only", List.of())));
    }

    @Test
    void noErrorQuotesAnAttach() {
        for (String sql : List.of(
                "ATTACH 'x hunter2' AS lake",
                "ATTACH 'x hunter2'::INTEGER AS l",
                "ATTACH 'x hunter2' AS l (a hunter2::INTEGER)",
                "ATTACH 'x hunter2' AS l oops",
                "ATTACH 'x hunter2 AS l",
                "ATACH 'ducklake:postgres:user=a hunter2' AS l",
                "EXPLAIN ATTACH 'x hunter2' AS l")) {
            assertThat(ErrorText.of(session.failure(sql))).as(sql).doesNotContain("hunter2");
            assertThat(ErrorText.couldHoldSecret(sql)).isTrue();
        }
    }

    @Test
    void aViewIsStoredWithoutItsDatabasesName() {
        assertThat(
                        eventsOf(
                                "CREATE VIEW lake.v (b) AS SELECT lake.a, 'lake.t' /* lake.t */ FROM \"Lake\".main.t lake, lake.rows() -- end"))
                .containsExactly(
                        "createView StoredView[sql=SELECT lake.a, 'lake.t' /* lake.t */ FROM {DUCKLAKE_CATALOG}.main.t lake, {DUCKLAKE_CATALOG}.rows(), columnNames=[b]]");
        session.run("CREATE TABLE t AS SELECT 2 AS a; CREATE VIEW lake.w AS FROM t");
        assertThat(session.lines("SELECT a + b FROM lake.v, lake.w")).isEqualTo("2");
        assertThat(session.failure("CREATE VIEW lake.p AS SELECT $dir")).hasMessageContaining("cannot use $dir");
    }

    @Test
    void atReachesTheTablesOfAView() {
        session.run("CREATE VIEW lake.v AS FROM t, t old AT (VERSION => 1)");
        assertThat(eventsOf("FROM lake.v AS x AT (VERSION => (SELECT 2 + 1))"))
                .containsExactly("main.t at 3::BIGINT", "main.t at 1::BIGINT");
        assertThat(eventsOf("FROM lake.t AT (TIMESTAMP => '1970-01-01 00:00:01') x"))
                .containsExactly("main.t at 1000000::TIMESTAMP WITH TIME ZONE");
        assertThat(session.failure("FROM lake.t AT (VERSION => NULL)")).hasMessageContaining("is NULL");
        assertThat(session.failure("WITH w AS (FROM lake.t) FROM w AT (VERSION => 1)"))
                .hasMessageContaining("a WITH query");
    }

    @Test
    void eachCallIsMadeOnceAndAProcedureOnlyAsAStatement() {
        assertThat(eventsOf("CALL lake.tidy(1, older => true)"))
                .containsExactly("main.tidy[1::INTEGER]{older=1::BOOLEAN}");
        assertThat(
                        eventsOf(
                                "CREATE SCHEMA lake.s; USE lake.s; FROM rows(), ducklake_rows('lake') b LIMIT (FROM lake.rows())"))
                .containsExactly("s.rows[]{}");
        for (String sql : List.of("EXPLAIN CALL tidy()", "DESCRIBE FROM tidy()", "SELECT (FROM tidy())")) {
            assertThat(session.failure(sql)).hasMessageContaining("a statement of its own");
        }
        assertThat(session.failure("FROM lake.nothing()")).hasMessageContaining("lake.nothing is not supported");
        assertThat(session.failure("FROM ducklake_rows('lak')")).hasMessageContaining("Did you mean lake?");
        assertThat(eventsOf("USE memory; CHECKPOINT; FORCE CHECKPOINT lake; CHECKPOINT memory"))
                .containsExactly("main.checkpoint[]{}", "main.checkpoint[]{}");
    }

    @Test
    void theMoverOutlivesItsStatement() {
        session.run("CALL lake.tidy(); CREATE TABLE lake.u (a INTEGER)");
        Resources resources = new Resources(lakeMemory, 1);
        Function<String, StoredTable> open = name -> lake.database
                .table(new ObjectName("main", name), null, resources)
                .orElseThrow();
        try (TableWrite write = open.apply("u").write(false, resources)) {
            lake.mover.move(open.apply("t"), write);
            write.apply();
        }
        assertThat(session.lines("FROM lake.u")).isEqualTo("1");
    }

    @Test
    void definitionsReachTheDatabaseAsValuesOrText() {
        assertThat(
                        eventsOf(
                                "CREATE TABLE lake.u (a INTEGER DEFAULT 1 + 1, b DATE DEFAULT current_date) PARTITIONED BY (A, bucket(8, a), Year(b)) SORTED BY (a+1 DESC)"))
                .hasSize(3)
                .satisfiesExactly(
                        create -> assertThat(create)
                                .contains(
                                        "defaultValue=2::INTEGER, defaultSql=null",
                                        "defaultValue=null, defaultSql=current_date"),
                        keys -> assertThat(keys)
                                .contains("identity, column=a", "bucket(8), column=a", "year, column=b"),
                        order -> assertThat(order).contains("sql=a+1, descending=true, nullsFirst=false"));
        assertThat(session.failure("ALTER TABLE lake.u SET SORTED BY (c)")).hasMessageContaining("no column \"c\"");
        assertThat(session.failure("ALTER TABLE lake.u ALTER a TYPE BIGINT USING 1"))
                .hasMessageContaining("USING is not supported");
    }

    @Test
    void failuresRollbacksAndSkippedStatementsLeaveNothing() {
        session.failure("CREATE OR REPLACE TABLE lake.t AS SELECT ('x' || a)::INTEGER FROM lake.t");
        assertThat(eventsOf("BEGIN; DROP TABLE lake.t; ROLLBACK"))
                .containsExactly("setInTransaction true", "setInTransaction false");
        lake.takesChanges = false;
        session.run(
                "DELETE FROM lake.t; CREATE TABLE lake.t (b DATE); DROP TABLE lake.gone; INSERT INTO lake.gone FROM nothing");
        assertThat(session.lines("FROM lake.t")).isEqualTo("1");
    }

    @Test
    void aDryRunDefinesButDoesNotWrite() {
        List<String> plan = new ArrayList<>();
        Session.parse("CREATE TABLE lake.u AS FROM lake.t; DELETE FROM lake.t")
                .statements()
                .forEach(statement -> session.session.dryRun(statement, Map.of(), plan::add));
        assertThat(plan).anyMatch(line -> line.contains("Remove rows"));
        assertThat(session.lines("FROM lake.t UNION ALL FROM lake.u")).isEqualTo("1");
    }
}
