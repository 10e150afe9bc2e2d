package dev.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private static final String AMBIGUOUS = "UPDATE t SET n = v.n FROM (VALUES (1, 1), (1, 2)) v(k, n) WHERE v.k = t.k";

    private final TestSession session = new TestSession();

    private long changed(String sql) {
        session.run(sql);
        return session.outcome.rows();
    }

    @Test
    void rowsAreCountedOnceAndKeepTheirPlaces() {
        session.run("CREATE TABLE t AS SELECT k, 0 AS n FROM range(200000) r(k)");
        assertThat(changed("UPDATE t SET n = 1 FROM range(0, 200000, 3) r(k), range(2) WHERE r.k = t.k"))
                .isEqualTo(66667);
        assertThat(changed("DELETE FROM t USING range(5) WHERE k >= 150000")).isEqualTo(50000);
        assertThat(changed("""
                MERGE INTO t USING range(149990, 150005) s(k) USING (k)
                WHEN MATCHED AND k < 149995 THEN DO NOTHING WHEN MATCHED THEN UPDATE SET n = 2 WHEN NOT MATCHED THEN INSERT BY NAME""")).isEqualTo(10);
        assertThat(session.lines("SELECT count(*) FILTER (k = rowid) FROM t")).isEqualTo("150005");
        assertThat(changed("TRUNCATE t")).isEqualTo(150005);
        assertThat(session.memory.used()).isZero();
    }

    @Test
    void aClauseComputesOnlyForItsOwnRows() {
        session.run("""
                CREATE TABLE t AS SELECT k, 0 AS n FROM range(3) r(k);
                MERGE INTO t USING (VALUES (0, '5'), (1, 'drop'), (2, 'skip'), (3, '6'), (4, 'skip')) s(k, text) USING (k)
                WHEN MATCHED AND text = 'drop' THEN DELETE
                WHEN MATCHED AND text = 'skip' THEN DO NOTHING
                WHEN MATCHED AND text::INTEGER > 0 THEN UPDATE SET n = text::INTEGER
                WHEN NOT MATCHED AND text <> 'skip' THEN INSERT VALUES (k, text::INTEGER)""");
        assertThat(session.lines("SELECT list(n) FROM t")).isEqualTo("[5, 0, 6]");
    }

    @Test
    void anUpdateDoesNotPickAmongDifferentValues() {
        session.run("CREATE TABLE t AS SELECT 1 AS k, 0 AS n");
        assertThat(session.failure(AMBIGUOUS))
                .hasMessageContaining("gives one row of t different values")
                .returns(ErrorKind.DATA, SluiceException::kind);
        assertThat(session.lines("SELECT n FROM t")).isEqualTo("0");
    }

    @Test
    void aFailedTransactionCanOnlyBeRolledBack() {
        session.run("CREATE TABLE t AS SELECT 1 AS k, 0 AS n");
        long held = session.memory.used();
        for (String failing : List.of(AMBIGUOUS, "SELECT nothing", "SELEC 1")) {
            session.run("BEGIN; INSERT INTO t (k) FROM range(2, 100000)");
            session.failure(failing);
            assertThat(session.failure("FROM t")).hasMessageContaining("Only ROLLBACK");
            assertThat(session.failure("COMMIT")).hasMessageContaining("rolled back");
            assertThat(session.session.inTransaction()).isFalse();
            assertThat(session.lines("SELECT count(*) FROM t")).isEqualTo("1");
            assertThat(session.memory.used()).isEqualTo(held);
        }
        session.run("BEGIN; DROP TABLE t");
        assertThatThrownBy(session.session::checkNoTransaction).hasMessageContaining("ends within a transaction");
        assertThat(session.lines("SELECT k FROM t")).isEqualTo("1");
    }

    @Test
    void aTransactionKeepsOnlyItsFirstAndLastRows() {
        session.run("CREATE TABLE t AS SELECT hash(k) AS n FROM range(50000) r(k)");
        long held = session.memory.used();
        session.run("BEGIN;" + "UPDATE t SET n = hash(n);".repeat(5));
        assertThat(session.memory.used()).isLessThan(5 * held / 2);
        session.run("COMMIT");
        assertThat(session.memory.used()).isLessThan(3 * held / 2);
    }

    @Test
    void onlyExplainAnalyzeChangesAnything() {
        session.run("CREATE TABLE t AS SELECT 1 AS k");
        assertThat(session.lines("EXPLAIN DELETE FROM t WHERE k = 1"))
                .startsWith("Delete from table t")
                .contains("Remove rows", "Scan table t where k = 1");
        assertThat(session.lines("EXPLAIN DROP TABLE t")).isEqualTo("Drop table t");
        assertThat(session.lines("EXPLAIN CREATE TABLE u AS FROM t")).startsWith("Insert into table u");
        assertThat(session.lines("SHOW TABLES")).isEqualTo("t");
        assertThat(session.lines("EXPLAIN ANALYZE UPDATE t SET k = 2")).startsWith("Update table t");
        assertThat(session.lines("FROM t")).isEqualTo("2");
    }

    /** Each table has 16 row groups of consecutive keys. */
    @Test
    void aSmallSourceRulesOutTheTargetsOtherRowGroups() {
        session.run("""
                CREATE TABLE t AS SELECT i::INTEGER AS dense, i * 1000003 AS sparse, printf('%08d', i) AS text, i::HUGEINT AS wide, 0 AS n
                    FROM range(1048576) r(i);
                CREATE TABLE ends AS SELECT dense::BIGINT AS dense, sparse FROM t WHERE dense < 5000 OR dense > 1040000;
                CREATE TABLE early AS FROM t WHERE dense < 5000""");
        String upsert = " WHEN MATCHED THEN UPDATE SET n = 1 WHEN NOT MATCHED THEN INSERT BY NAME";
        Map<String, Long> groupsRead = Map.of(
                "MERGE INTO t USING ends USING (dense)" + upsert,
                2L,
                "MERGE INTO t USING ends s ON t.sparse IS NOT DISTINCT FROM s.sparse" + upsert,
                2L,
                "MERGE INTO t USING early USING (text)" + upsert,
                1L,
                "MERGE INTO t USING ends s ON t.sparse = s.sparse AND t.dense < 70000" + upsert,
                1L,
                "MERGE INTO t USING ends s ON t.sparse = s.sparse WHEN MATCHED AND t.dense < 9 THEN DELETE",
                1L,
                "MERGE INTO t USING ends s ON t.dense = s.dense AND t.dense < 9 WHEN NOT MATCHED BY SOURCE AND t.dense < 9 THEN DELETE",
                1L,
                "UPDATE t SET n = 2 FROM ends s WHERE t.sparse = s.sparse",
                2L,
                "DELETE FROM t USING early s WHERE t.wide = s.wide",
                1L);
        groupsRead.forEach((sql, expected) -> {
            session.run("BEGIN;" + sql);
            assertThat(session.outcome.scans().getFirst().statistics().rowGroupsRead())
                    .as(sql)
                    .isEqualTo(expected);
            session.run("ROLLBACK");
        });
    }
}
