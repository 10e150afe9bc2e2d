CREATE TABLE t (a INTEGER DEFAULT 2 + 3 NOT NULL, b VARCHAR NULL DEFAULT 'x', c DECIMAL(20, 2), d DATE[]);
FROM t;
INSERT INTO t DEFAULT VALUES;
INSERT INTO t VALUES (DEFAULT, 'y', 1, ['2020-01-01']), (2, DEFAULT, '3', NULL);
INSERT INTO t (b) VALUES (1), ('a'), (2.50);
INSERT INTO t BY NAME SELECT 7 AS c, 3 AS A;
INSERT INTO main.t AS x BY POSITION (c, a) SELECT 1, 3.6;
INSERT INTO t (SELECT 1, 'z', 2, NULL);
INSERT INTO t (a) VALUES (8) UNION ALL SELECT 9;
INSERT INTO t (a) WITH w AS (SELECT 10) FROM w;
INSERT INTO t SELECT * REPLACE (a + 100 AS a) FROM t;
INSERT INTO t FROM t WHERE false;
FROM t;
FROM t LIMIT 5 OFFSET 3;
-- error DATA: "a" of the table "t" is NOT NULL
INSERT INTO t (a) SELECT nullif(i, 150000) FROM range(200000) r(i);
-- error DATA: 'x'
INSERT INTO t (a) VALUES (1), ('x');
-- error USAGE: 2 values for 4 columns
INSERT INTO t VALUES (1, 2);
-- error USAGE: 1 values for 2 columns
INSERT INTO t (a, b) SELECT 1;
-- error USAGE: There is no column "z" in t
INSERT INTO t BY NAME SELECT 1 AS z;
-- error USAGE: named twice
INSERT INTO t (a, A) VALUES (1, 2);
-- error USAGE: There is no table "tt"
INSERT INTO tt VALUES (1);
-- error USAGE: exists already
CREATE TABLE T AS SELECT 1;
-- error DATA: 'x'
CREATE OR REPLACE TABLE t AS SELECT b::INTEGER FROM t WHERE b = 'x';
CREATE TABLE IF NOT EXISTS t AS SELECT 1;
SELECT count(*), sum(a) FROM t;
CREATE VIEW v AS SELECT max(a) AS most FROM t;
CREATE OR REPLACE TABLE t AS SELECT a * 2 AS a, NULL AS n, 1 AS a FROM t;
FROM t;
FROM v;
WITH t AS (SELECT 1 AS x) FROM t;
-- error USAGE: is a view, not a table
CREATE OR REPLACE TABLE v AS SELECT 1;
-- error USAGE: is a view, not a table
INSERT INTO v VALUES (1);
-- error USAGE: is a view, not a table
DROP TABLE IF EXISTS v;
-- error USAGE: is a table, not a view
CREATE OR REPLACE VIEW t AS SELECT 1;
-- error USAGE: is a table, not a view
DROP VIEW t;
DROP TABLE t;
DROP TABLE IF EXISTS t;
-- error USAGE: There is no table "t"
DROP TABLE t;
-- error USAGE: There is no table, view or WITH query "t"
FROM v;
CREATE TEMP TABLE named (x, y) AS SELECT 1, 2, 3;
FROM named;
CREATE TABLE wide AS SELECT i, CASE WHEN i = 70000 THEN 'nan'::DOUBLE ELSE i - 100000 END AS f, 's' || i // 1000 AS s, CASE WHEN i > 140000 THEN -i::HUGEINT END AS h, to_days((i // 1000)::INTEGER) AS v, CASE WHEN i = 5 THEN repeat('z', 300) ELSE 'a' END AS long FROM range(200000) r(i);
SELECT count(*), min(i), max(s) FROM wide WHERE f > 90000;
SELECT count(*), min(i) FROM wide WHERE f < -99990 OR s = 's199';
SELECT count(*), min(i) FROM wide WHERE h IS NULL;
SELECT count(*), min(i) FROM wide WHERE h < -199000;
SELECT count(*), min(i) FROM wide WHERE v = INTERVAL 5 MONTHS;
SELECT i FROM wide WHERE long > 'y';
FROM wide WHERE i % 30011 = 0;
SELECT w.s FROM wide w JOIN named ON i = x + 150000;
-- error USAGE: named twice
CREATE TABLE u (a INTEGER, A INTEGER);
-- error USAGE: cannot be used in DEFAULT
CREATE TABLE u (a INTEGER, b INTEGER DEFAULT a);
-- refused: PRIMARY KEY is not supported
CREATE TABLE u (a INTEGER PRIMARY KEY);
-- refused: UNIQUE is not supported
CREATE TABLE u (a INTEGER, UNIQUE (a));
-- refused: CHECK is not supported
CREATE TABLE u (a INTEGER NOT NULL CHECK (a > 0));
-- refused: A generated column is not supported
CREATE TABLE u (a INTEGER, b AS (a + 1));
-- refused: RETURNING is not supported
INSERT INTO named VALUES (1, 2, 3) RETURNING x;
-- refused: ON CONFLICT is not supported
INSERT INTO named VALUES (1, 2, 3) ON CONFLICT DO NOTHING;
