CREATE VIEW t AS SELECT i, nullif(i % 4, 3) AS g, CASE WHEN i % 5 > 0 THEN 's' || i % 3 END AS s, i % 2 = 0 AS e FROM range(5000) t(i);
SELECT g, s, count(*), sum(i), grouping(g, s), grouping_id(s), grouping() FROM t GROUP BY ROLLUP (g, s);
SELECT g, s, e, count(g), min(s), count(DISTINCT s), sum(DISTINCT g), count(*) FILTER (e) FROM t GROUP BY CUBE (g, s, e);
SELECT g, s, count(*) FROM t GROUP BY GROUPING SETS ((g, s), (), (), g, ROLLUP (s), GROUPING SETS (g));
SELECT e, g, s, count(*) FROM t GROUP BY e, ROLLUP ((g, s)), ();
SELECT g, s, e, count(*) FROM t GROUP BY CUBE (g), GROUPING SETS (s, (e));
SELECT g FROM t GROUP BY ROLLUP (g, g);
SELECT g + 1 AS h, g, sum(g) FROM t GROUP BY ROLLUP (2, h);
SELECT 'all' AS k, g, g IN (1, 2), count(*) FROM t GROUP BY ROLLUP (1, 2);
SELECT 'k' AS a, upper(a), count(*) FROM t GROUP BY ROLLUP (a);
SELECT 'k' AS a, count(*) FROM t GROUP BY ROLLUP (1) HAVING a IS NULL;
SELECT DATE '2026-05-08', count(*) FROM t GROUP BY ROLLUP (DATE '2026-05-08');
SELECT g, grouping(g) FROM t GROUP BY g;
SELECT g, count(*), count(DISTINCT s), sum(i), count(*) FILTER (e), any_value(i), grouping(g) FROM t WHERE i < 0 GROUP BY GROUPING SETS (g, (), ());
SELECT g, count(*) FROM t WHERE false GROUP BY e, ROLLUP (g);
SELECT count(*) FROM t WHERE false GROUP BY GROUPING SETS ((), ());
SELECT g, any_value(i // 5000) FROM t GROUP BY ROLLUP (g);
SELECT g, count(*) FROM t GROUP BY ROLLUP (g) HAVING g IS NULL;
SELECT g, count(*) FROM t GROUP BY ROLLUP (g) HAVING g = 1;
SELECT g, s, count(*) FROM t GROUP BY s, ROLLUP (g) HAVING s = 's1' AND grouping(g) = 1;
SELECT g, s, sum(i) FROM t GROUP BY CUBE (g, s) ORDER BY grouping(s, g) DESC, g, s;
SELECT count(*) FROM (SELECT g, s, sum(i) FROM t GROUP BY CUBE (g, s));
SELECT * FROM (SELECT g, count(*) FROM t GROUP BY ROLLUP (g)) JOIN range(2) u(g) USING (g);
-- error USAGE: GROUPING takes only expressions that stand in GROUP BY
SELECT grouping(s) FROM t GROUP BY ROLLUP (g);
-- error USAGE: GROUPING takes only expressions that stand in GROUP BY
SELECT grouping(g) FROM t;
-- error USAGE: cannot be used in WHERE
SELECT g FROM t WHERE grouping(g) = 0 GROUP BY ROLLUP (g);
-- error USAGE: must be in GROUP BY
SELECT s FROM t GROUP BY ROLLUP (g);
-- refused: more than 4096 grouping sets
SELECT 1 FROM t GROUP BY CUBE (g, g, g, g, g, g, g, g, g, g, g, g, g);
SELECT g, s, sum(i), rank() OVER (PARTITION BY grouping(g, s) ORDER BY sum(i)) AS r FROM t GROUP BY ROLLUP (g, s) QUALIFY r < 3;
SELECT g, string_agg(s, '' ORDER BY i), median(i), first(i ORDER BY i DESC) FROM t WHERE i < 30 GROUP BY ROLLUP (g);
SELECT g, string_agg(s, '' ORDER BY i), median(i), first(i ORDER BY i DESC) FROM t WHERE i < 0 GROUP BY ROLLUP (g);
