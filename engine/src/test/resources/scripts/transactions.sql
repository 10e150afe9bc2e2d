CREATE TABLE t AS SELECT i, 's' || i AS s FROM range(100000) r(i);
CREATE VIEW v AS SELECT count(*) AS n, sum(i) AS total, count(s) AS texts FROM t;
BEGIN;
DELETE FROM t WHERE i % 2 = 0;
UPDATE t SET s = NULL WHERE i < 1000;
INSERT INTO t VALUES (-1, 'new');
FROM v;
CREATE SCHEMA extra;
CREATE TABLE extra.t AS FROM t;
CREATE MACRO twice(x) AS 2 * x;
DROP VIEW v;
DROP TABLE t;
ROLLBACK;
FROM v;
-- error USAGE: There is no table
FROM extra.t;
-- error USAGE: There is no function named twice
SELECT twice(1);
START TRANSACTION;
ALTER TABLE t DROP COLUMN s;
ALTER TABLE t ADD COLUMN s VARCHAR;
ABORT;
FROM v;
BEGIN TRANSACTION;
DELETE FROM t WHERE i > 10;
END;
FROM v;
-- error USAGE: There is no transaction for this COMMIT
COMMIT;
-- error USAGE: There is no transaction for this ROLLBACK
ROLLBACK;
BEGIN;
TRUNCATE t;
-- error USAGE: they do not nest
BEGIN;
-- refused: Only ROLLBACK can follow
SELECT 1;
ROLLBACK;
FROM v;
