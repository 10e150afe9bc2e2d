CREATE VIEW o(i, g, s) AS VALUES (1, 1, 'a'), (2, 1, 'b'), (2, 1, 'b'), (3, 2, NULL), (NULL, 2, 'c'), (7, NULL, 'a');
CREATE VIEW u(j, v, w) AS VALUES (1, 10, 'a'), (1, 11, 'b'), (2, NULL, 'b'), (NULL, 30, NULL), (4, 2, 'c'), (4, 1, 'x');
CREATE VIEW one(j, name) AS VALUES (1, 'one'), (2, NULL), (9, 'nine'), (9, 'again');
-- IN, ANY and ALL give NULL where a comparison does and none decides.
SELECT i, i IN (SELECT j FROM u), i NOT IN (SELECT j FROM u WHERE j > 0), i IN (SELECT j FROM u WHERE false) FROM o;
SELECT i, i < ANY (SELECT j FROM u), i >= ALL (SELECT j FROM u WHERE j < 4), i <> SOME (SELECT j FROM u WHERE j = 1) FROM o;
SELECT i, i = ALL (SELECT j FROM u WHERE j = 1), i <> ALL (SELECT j FROM u), i > ALL (SELECT j FROM u WHERE false) FROM o;
SELECT i FROM o WHERE i NOT IN (SELECT j FROM u);
SELECT i FROM o WHERE i NOT IN (SELECT j FROM u WHERE v < 20);
SELECT i FROM o WHERE i NOT IN (SELECT j FROM u WHERE v > 99);
SELECT i FROM o WHERE i IN (SELECT j FROM u) OR s IN (SELECT w FROM u WHERE j = 4);
SELECT i FROM o WHERE (i IN (SELECT j FROM u)) IS NULL;
SELECT i, i IN (SELECT j FROM u WHERE w = s) AS a, i NOT IN (SELECT j FROM u WHERE v > g * 10) AS b, g < ALL (SELECT v FROM u WHERE j = i) AS c FROM o;
SELECT i, s, (i, s) IN (SELECT j, w FROM u WHERE j > 0), (i, s) NOT IN (SELECT j, w FROM u) AS b, (i, g) = ANY (SELECT j, v FROM u) AS c FROM o;
SELECT i FROM o WHERE (i, s) NOT IN (SELECT j, w FROM u WHERE j > 0);
SELECT 1 IN ((SELECT 1)), 1.5 IN (SELECT 1), NULL IN (SELECT 1) AS a, 1 IN (SELECT NULL) AS b, NULL IN (SELECT NULL) AS c, '2026-01-01' IN (SELECT DATE '2026-01-01') AS d;
SELECT 2 IN (VALUES (1), (2)) AS a, 2 IN ((SELECT 1) UNION (SELECT 2)) AS b, 2 IN ((SELECT 1), (SELECT 2)) AS c, true IN (EXISTS (SELECT 1)) AS d;
SELECT i, CASE WHEN i IN (SELECT j FROM u) THEN 'in' WHEN i NOT IN (SELECT j FROM u) THEN 'out' ELSE 'unknown' END AS c FROM o;
-- EXISTS.
SELECT EXISTS (FROM u), NOT EXISTS (SELECT 1 FROM u WHERE false), EXISTS (FROM u LIMIT 0) AS c, EXISTS (FROM u OFFSET 6) AS d;
SELECT i FROM o WHERE EXISTS (FROM u WHERE j = i) AND NOT EXISTS (FROM u WHERE j = i AND v > g * 10);
SELECT i, EXISTS (SELECT max(v) FROM u WHERE j = i) AS a, EXISTS (SELECT 1 FROM u WHERE j = i HAVING count(*) > 1) AS b FROM o;
SELECT i FROM o WHERE NOT EXISTS (SELECT 1 FROM u WHERE j = i HAVING max(v) > 1);
SELECT i FROM o WHERE EXISTS (SELECT DISTINCT w FROM u WHERE j < i LIMIT 1 OFFSET 1) OR EXISTS (SELECT 1 WHERE i IS NULL);
-- Aggregates have a row even where nothing matches.
SELECT i, (SELECT count(*) FROM u WHERE j = i) AS a, (SELECT count(v) + 1 FROM u WHERE j < i) AS b, (SELECT coalesce(sum(v), -1) FROM u WHERE j = i) AS c FROM o;
SELECT i FROM o WHERE 0 = (SELECT count(DISTINCT w) FROM u WHERE j = i);
SELECT i, t.* FROM o, (SELECT count_if(v > 1), bool_and(v > 1), avg(v), var_pop(v), min(w), median(v), count(*) FILTER (v > 10) AS n FROM u WHERE j = i) t;
SELECT i, (SELECT string_agg(w, ',' ORDER BY w DESC) FROM u WHERE j <= i) AS a, (SELECT count(w ORDER BY v) FROM u WHERE j = i) AS b FROM o;
SELECT i, (SELECT count(*) FROM u WHERE j = i GROUP BY j) AS a, (SELECT count(*) FROM u WHERE j = i HAVING count(*) < 2) AS b FROM o;
SELECT i, (SELECT sum(v * i) FROM u) AS a, (SELECT count(*) FROM u WHERE j IS NOT DISTINCT FROM i) AS b, (SELECT count(*) FROM u WHERE i > 2) AS c FROM o;
SELECT i, (SELECT max(n) FROM (SELECT count(*) AS n FROM u WHERE j = i)) AS a, (SELECT sum(n) FROM (SELECT count(*) AS n FROM u WHERE v > i GROUP BY w)) AS b FROM o;
SELECT i, (SELECT count(*) FROM (SELECT count(*) FROM u WHERE j = i GROUP BY ROLLUP (w))) AS a FROM o;
-- Several rows are an error only for an outer row that meets them.
SELECT i, (SELECT name FROM one WHERE j = i) AS name, (SELECT i + 1) AS next, (SELECT j FROM one WHERE j = i) BETWEEN 1 AND 1 AS first FROM o;
-- error DATA: more than one row
SELECT (SELECT w FROM u WHERE j = i) FROM o;
SELECT i FROM o WHERE i = 2 AND (SELECT w FROM u WHERE j = i) = 'b';
-- In every clause.
SELECT g, sum((SELECT count(*) FROM u WHERE j = i)) AS a, (SELECT max(v) FROM u WHERE j = g) AS b, count(*) FILTER (i IN (SELECT j FROM u)) AS c FROM o GROUP BY g;
SELECT g FROM o GROUP BY g HAVING count(*) IN (SELECT j FROM u) OR EXISTS (FROM u WHERE j = min(i) AND v > 10);
SELECT g, (SELECT count(*) FROM u WHERE j = g) AS n FROM o GROUP BY ROLLUP (g);
SELECT (SELECT count(*) FROM u WHERE j = i) AS n, count(*) FROM o GROUP BY ALL;
SELECT i IN (SELECT j FROM u) AS found, count(*) FROM o GROUP BY found HAVING found OR found IS NULL;
SELECT (SELECT sum(i)) AS a, (SELECT max(i) + max(j) FROM u) AS b FROM o;
SELECT i, s FROM o ORDER BY (SELECT count(*) FROM u WHERE j <= i) DESC, i;
SELECT i + 1 AS x, (SELECT count(*) FROM u WHERE j = x) AS y FROM o;
SELECT i, rank() OVER (ORDER BY (SELECT count(*) FROM u WHERE j = i)) AS r FROM o QUALIFY r IN (SELECT j FROM u);
VALUES ((SELECT max(j) FROM u)), (0);
-- error USAGE: must be in GROUP BY
SELECT (SELECT max(v) FROM u WHERE j = i) FROM o GROUP BY g;
-- error USAGE: An aggregate cannot be used in WHERE
SELECT i FROM o WHERE EXISTS (FROM u WHERE j = max(i));
-- error USAGE: A window function cannot be used in WHERE
SELECT row_number() OVER () AS n FROM o WHERE EXISTS (FROM u WHERE j = n);
-- error USAGE: must have 2 columns, not 1
SELECT (1, 2) IN (SELECT 1);
-- error USAGE: There is no column "nothing"
SELECT (SELECT nothing FROM u) FROM o;
-- In a join's condition.
FROM o JOIN u ON i = j AND v = (SELECT max(v) FROM u x WHERE x.j = i);
FROM o LEFT JOIN u ON i = j AND v IN (SELECT v FROM u WHERE w = 'a') AND EXISTS (FROM one WHERE one.j = g);
FROM o LEFT JOIN u ON i = j AND v > (SELECT min(x.v) FROM u x WHERE x.j = i AND x.w <> u.w);
FROM o RIGHT JOIN u ON EXISTS (FROM one WHERE one.j = i AND one.j = u.j);
FROM o FULL JOIN u ON i = j AND g NOT IN (SELECT j FROM one WHERE j > 1) AND w IN (SELECT s FROM o);
-- refused: both sides of a FULL JOIN
FROM o FULL JOIN u ON EXISTS (SELECT 1 WHERE i = j);
-- At any depth.
SELECT i FROM o WHERE EXISTS (FROM u WHERE j = i AND EXISTS (FROM one WHERE one.j = u.j AND one.j = g));
SELECT i, (SELECT sum((SELECT count(*) FROM one WHERE one.j < i + u.j AND one.j NOT IN (SELECT x.j FROM u x WHERE x.v > g + u.v))) FROM u) AS n FROM o;
SELECT i, (SELECT (SELECT (SELECT i + g))) AS n FROM o;
-- Through joins, limits, windows and set operations.
SELECT i, (SELECT count(*) FROM u LEFT JOIN (SELECT i AS k, j AS m FROM one) x ON m = j AND k < 3 WHERE k IS NULL) AS n FROM o;
SELECT i, (SELECT count(*) FROM (FROM u WHERE j >= i) a FULL JOIN (FROM one WHERE j <> g) b USING (j)) AS n FROM o;
SELECT i, (SELECT count(name) FROM (FROM one WHERE j = i) a RIGHT JOIN u USING (j)) AS n FROM o;
SELECT i, (SELECT count(*) FROM u ANTI JOIN one ON u.j = one.j AND one.j <> i) AS n FROM o;
SELECT i, (SELECT v FROM u WHERE j = i ORDER BY v DESC LIMIT 1) AS a, (SELECT v FROM u WHERE j >= i ORDER BY v LIMIT 1 OFFSET 1) AS b FROM o;
SELECT i, (SELECT max(r) FROM (SELECT rank() OVER (PARTITION BY w ORDER BY v + i) AS r FROM u WHERE j <= i)) AS r FROM o;
SELECT i, (SELECT count(*) FROM (SELECT j FROM u WHERE j < i UNION SELECT g UNION ALL SELECT 1)) AS a, 1 IN (SELECT j FROM u EXCEPT ALL SELECT i) AS b FROM o;
-- LATERAL.
FROM o, LATERAL (SELECT v, v + i AS x FROM u WHERE j = i) t;
FROM o, (SELECT i + 1 AS a) x, (SELECT a * 2 AS b) y;
FROM o LEFT JOIN LATERAL (SELECT v, 5 AS five, g AS again FROM u WHERE j = i) t ON true;
FROM o LEFT JOIN LATERAL (SELECT count(*) AS n FROM u WHERE j = i) t ON n < 2;
FROM o LEFT JOIN LATERAL (SELECT v FROM u WHERE j <= i ORDER BY v LIMIT 2) t ON true;
FROM o JOIN LATERAL (SELECT w, count(*) AS n FROM u WHERE j = i GROUP BY w) t ON w = s;
FROM o CROSS JOIN LATERAL (VALUES ('i', i), ('g', g)) t(name, x);
-- error USAGE: cannot use the columns of its left side
FROM o RIGHT JOIN LATERAL (SELECT i + 1 AS j) ON true;
-- SEMI and ANTI.
FROM o SEMI JOIN u ON i = j;
FROM o ANTI JOIN u ON i = j AND v > 10 AND g = 1;
FROM one SEMI JOIN u USING (j) JOIN o ON i = j;
FROM one NATURAL ANTI JOIN u;
FROM o ANTI JOIN u ON i < j WHERE s IS NOT NULL;
-- error USAGE: There is no column "v"
SELECT v FROM o SEMI JOIN u ON i = j;
-- WITH queries.
WITH n AS (SELECT j, count(*) AS c FROM u GROUP BY j) FROM n a, n b WHERE a.j = 1 AND b.c = 1;
WITH n AS (SELECT j, count(*) AS c FROM u GROUP BY j), m AS (FROM n JOIN n x USING (c)) SELECT (SELECT count(*) FROM m), (SELECT sum(c) FROM m), max(j) FROM n;
WITH r AS (SELECT range AS k, random() AS x FROM range(1000)) SELECT count(*) FROM r a JOIN r b USING (k, x);
WITH big AS MATERIALIZED (SELECT range AS k, 'row ' || range AS s FROM range(400000)) SELECT (SELECT s FROM big LIMIT 1 OFFSET 333333) AS s, count(*), max(s) AS m FROM big;
WITH n AS (SELECT DISTINCT j FROM u) FROM n UNION ALL FROM n WHERE j > 1 UNION ALL SELECT count(*) FROM n;
SELECT i, (WITH x AS (SELECT DISTINCT w FROM u WHERE j <= i) SELECT count(*) FROM x a, x b WHERE EXISTS (FROM (SELECT 99 AS i) y, x)) AS n FROM o;
