CREATE TABLE t AS SELECT 'memory.main' AS place;
CREATE TEMP TABLE kept AS SELECT 'temp' AS place;
CREATE SCHEMA s;
CREATE TABLE s.u AS SELECT 'memory.s' AS place;
ATTACH ':memory:' AS other;
ATTACH IF NOT EXISTS ':memory:' AS Other;
-- error USAGE: is attached already
ATTACH ':memory:' AS other;
CREATE SCHEMA other.s;
CREATE TABLE other.t AS SELECT 'other.main' AS place;
CREATE TABLE other.s.t AS SELECT 'other.s' AS place;
CREATE VIEW other.s.v AS FROM t;
CREATE VIEW other.w AS FROM s.t;
SELECT * FROM t, main.t a, memory.t b, memory.main.t c, s.u, other.t d, other.s.t e, other.s.v, other.w, temp.kept;
SELECT other.s.t.place, t.place FROM other.s.t;
SHOW DATABASES;
USE s;
FROM u;
USE memory.s;
SELECT current_database(), current_schema(), * FROM t, u, memory.u x;
SHOW TABLES;
SHOW SCHEMAS;
USE other;
SELECT current_catalog, current_schema, * FROM t, s.t a, memory.t b, kept;
-- error USAGE: There is no table, view or WITH query "s.u"
FROM s.u;
CREATE TABLE made AS FROM memory.s.u;
CREATE TEMP VIEW tv AS SELECT 1 AS one;
SHOW TABLES;
SHOW TABLES FROM memory.s;
USE other.s;
UPDATE t SET place = 'changed';
INSERT INTO made FROM t;
DELETE FROM memory.t;
SHOW ALL TABLES;
-- error USAGE: is in use
DETACH other;
SET schema = 'main';
SELECT current_database(), current_schema();
SET search_path = 'memory.s';
FROM u;
USE memory;
CREATE TABLE "a.csv" AS SELECT 1 AS x;
SELECT "a.csv".x FROM "a.csv";
FROM other.made;
FROM t;
CREATE TEMP TABLE t AS SELECT 'hides' AS place;
SELECT * FROM t, main.t a;
DROP TABLE t;
FROM t;
-- error USAGE: There is no schema "lake"
CREATE TABLE lake.t (a INTEGER);
-- error USAGE: There is no attached database "lake"
CREATE TABLE lake.main.t (a INTEGER);
-- error USAGE: There is no schema "nowhere"
USE nowhere;
-- error USAGE: has no history
FROM t AT (VERSION => 1);
CREATE SCHEMA other;
-- error USAGE: both a database and a schema
FROM other.t;
DROP SCHEMA memory.other;
DROP SCHEMA other.s CASCADE;
CHECKPOINT other;
DETACH other;
DETACH DATABASE IF EXISTS other;
-- error USAGE: There is no attached database "other"
DETACH other;
