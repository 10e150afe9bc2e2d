CREATE TABLE t (a INTEGER, b VARCHAR DEFAULT 'd', c INTEGER DEFAULT 5 NOT NULL);
INSERT INTO t VALUES (1, 'x', 10), (2, 'y', 20), (3, NULL, 30), (NULL, 'n', 40);
CREATE TABLE s AS FROM (VALUES (1, 'p'), (4, 'r'), (NULL, 'q')) v(a, b);
UPDATE t SET c = c + 1 WHERE a > 1;
SELECT list(c) FROM t;
UPDATE t AS x SET (a, c) = (x.c, coalesce(a, 0)), b = DEFAULT WHERE b IS NULL OR a = 1;
FROM t;
UPDATE t SET (a, c) = row(c, a) WHERE b = 'd';
UPDATE t SET (b) = ('z'), c = '7' WHERE a = (SELECT min(a) FROM s);
UPDATE t SET c = (SELECT count(*) FROM s WHERE s.a > t.a) WHERE a NOT IN (SELECT 3);
FROM t;
WITH w AS (SELECT a, upper(b) AS b FROM s) UPDATE t SET b = w.b FROM w WHERE w.a = t.a;
UPDATE t SET c = k FROM (VALUES (2, 8), (2, 8)) v(a, k), s WHERE v.a = t.a;
FROM t;
-- error DATA: "c" of the table "t" is NOT NULL
UPDATE t SET c = a;
-- error DATA: Cannot cast
UPDATE t SET a = b::INTEGER;
-- error USAGE: named twice
UPDATE t SET a = 1, A = 2;
-- error USAGE: There is no column "z" in t
UPDATE t SET z = 1;
-- error USAGE: SET takes a column's name alone
UPDATE t SET t.a = 1;
-- error USAGE: 1 values for 2 columns
UPDATE t SET (a, c) = row(1);
-- error USAGE: cannot be used in UPDATE
UPDATE t SET a = sum(a);
-- error USAGE: There is no table "nothing"
UPDATE nothing SET a = 1;
FROM t;
MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN UPDATE SET b = s.b || t.b WHEN NOT MATCHED THEN INSERT (a, b) VALUES (a, b);
FROM t;
MERGE INTO t USING (SELECT 2 AS a, 'byname' AS b UNION ALL SELECT 9, 'new') USING (a)
    WHEN MATCHED THEN UPDATE BY NAME WHEN NOT MATCHED BY TARGET THEN INSERT BY NAME;
MERGE INTO t USING (VALUES (9, 'all', 1), (10, 'all', 2)) v(a, c, b) USING (a) WHEN MATCHED THEN UPDATE WHEN NOT MATCHED THEN INSERT;
MERGE INTO t x USING (VALUES (10, 'star', 3), (11, 'star', 4)) v(a, b, c) ON x.a = v.a WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
MERGE INTO t USING (SELECT 99 AS a) USING (a) WHEN NOT MATCHED THEN INSERT DEFAULT VALUES;
MERGE INTO t USING (SELECT 98 AS a) USING (a) WHEN NOT MATCHED THEN INSERT VALUES (a, DEFAULT, 1);
FROM t;
WITH v AS (FROM (VALUES (1, '11'), (2, 'drop'), (3, 'skip'), (20, '12'), (21, 'no')) v(a, b))
MERGE INTO t USING v ON t.a = v.a
    WHEN MATCHED AND v.b = 'drop' THEN DELETE
    WHEN MATCHED AND v.b = 'skip' THEN DO NOTHING
    WHEN MATCHED THEN UPDATE SET c = TRY_CAST(v.b AS INTEGER)
    WHEN NOT MATCHED AND b <> 'no' THEN INSERT (a, c) VALUES (a, TRY_CAST(b AS INTEGER))
    WHEN NOT MATCHED BY SOURCE AND a IS NULL THEN DELETE
    WHEN NOT MATCHED BY SOURCE AND a IN (SELECT a FROM s) THEN UPDATE SET b = (SELECT max(b) FROM s WHERE s.a = t.a), c = DEFAULT;
FROM t;
MERGE INTO t USING s ON t.a = s.a AND t.c < 10 WHEN MATCHED THEN UPDATE SET c = 100 WHEN NOT MATCHED BY SOURCE AND c = 11 THEN DELETE;
MERGE INTO t USING (VALUES (4, 1), (4, 2)) v(a, k) USING (a) WHEN MATCHED AND k = 1 THEN UPDATE SET c = k;
MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN INSERT VALUES (-t.a, s.b, 0);
FROM t;
-- error DATA: would change one row of t twice
MERGE INTO t USING (VALUES (4, 1), (4, 2)) v(a, k) USING (a) WHEN MATCHED AND k = 1 THEN UPDATE SET c = k WHEN MATCHED THEN DELETE;
-- error DATA: WHEN NOT MATCHED: no q
MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN DELETE WHEN NOT MATCHED AND a IS NULL THEN ERROR 'no ' || b;
-- error DATA: the ERROR of WHEN MATCHED
MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN ERROR;
MERGE INTO t USING s ON t.a = s.a + 1000 WHEN MATCHED THEN ERROR;
-- error USAGE: The source has 2 columns, but t has 3
MERGE INTO t USING s USING (a) WHEN NOT MATCHED THEN INSERT;
-- error USAGE: There is no table "t" in FROM
MERGE INTO t USING s USING (a) WHEN NOT MATCHED THEN INSERT (a) VALUES (t.a);
-- error USAGE: There is no table "s" in FROM
MERGE INTO t USING s USING (a) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET a = s.a;
-- error USAGE: no row of the target
MERGE INTO t USING s USING (a) WHEN NOT MATCHED THEN DELETE;
-- error USAGE: No row can reach this clause
MERGE INTO t USING s USING (a) WHEN MATCHED THEN DO NOTHING WHEN MATCHED THEN DELETE;
FROM t;
DELETE FROM t x USING s, range(3) WHERE x.a = s.a;
WITH w AS (SELECT 9 AS a) DELETE FROM t WHERE EXISTS (FROM w WHERE w.a = t.a);
INSERT INTO t FROM t;
DELETE FROM t WHERE rowid NOT IN (SELECT min(rowid) FROM t GROUP BY a);
FROM t;
TRUNCATE t;
TRUNCATE TABLE t;
MERGE INTO t USING s USING (a) WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT BY NAME;
FROM t;
CREATE TABLE big AS SELECT i, 's' || i AS s, [i, NULL] AS l, {x: i} AS st, i AS rowid FROM range(200000) r(i);
UPDATE big SET s = NULL, l = [1] WHERE i % 3 = 0 AND i > 70000;
DELETE FROM big WHERE i BETWEEN 60000 AND 140000 OR rowid % 1000 = 1;
MERGE INTO big USING range(190000, 210000, 2) r(i) USING (i)
    WHEN MATCHED AND i % 4 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET st = {x: -i} WHEN NOT MATCHED THEN INSERT (i) VALUES (i);
SELECT count(*), sum(i), count(s), sum(l[1]), sum(st.x) FROM big;
FROM big WHERE i % 9973 = 0;
CREATE VIEW v AS FROM t;
-- error USAGE: is a view, not a table
DELETE FROM v;
-- refused: RETURNING is not supported
DELETE FROM t RETURNING a;
