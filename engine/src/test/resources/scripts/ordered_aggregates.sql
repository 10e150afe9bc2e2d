CREATE VIEW t AS SELECT * FROM (VALUES
    (1, 'a', 10, 1.3, 'x'), (2, 'a', 10, NULL, ''), (3, 'a', NULL, 1.0, 'z'), (4, 'a', 30, -4.7, NULL),
    (5, 'b', 5, 2.0, 'x'), (6, NULL, NULL, NULL, NULL), (7, 'b', 6, 4.7, 'x'), (8, 'b', 6, -0.2, 'ü')) v(id, g, n, d, s);

SELECT g, string_agg(s, '; ' ORDER BY id DESC), listagg(id ORDER BY n NULLS FIRST, id), count(*) AS c, sum(n) FROM t GROUP BY g;
SELECT group_concat(s) AS a, string_agg(s, NULL) AS b, string_agg(DISTINCT s, '' ORDER BY s DESC) AS c, list(n) AS e FROM t;
SELECT g, list(n ORDER BY id) FILTER (id > 1) AS a, array_agg(DISTINCT n ORDER BY n) AS b, list(if(n > 5, ['p'], ['q', NULL]) ORDER BY id) AS c FROM t GROUP BY g;
SELECT string_agg(DISTINCT n::VARCHAR, ',' ORDER BY n::VARCHAR) AS a, count(DISTINCT n ORDER BY n) AS b, min(s ORDER BY id) AS c FROM t;
SELECT g, first(n ORDER BY id DESC) AS a, last(s ORDER BY id) AS b, any_value(d ORDER BY id DESC) AS c, arg_max(id, n ORDER BY id) AS e
FROM t GROUP BY g;
SELECT g, first(n) AS a, last(s) AS b, arg_min(s, d) AS c, max_by(s, id) AS e, arg_max_null(s, id) AS f, min_by(if(id > 4, [1, 2], [3]), s || id) AS h
FROM t GROUP BY g;
SELECT sum(x ORDER BY abs(x) DESC, x) AS a, sum(x ORDER BY abs(x), x) AS b FROM (VALUES (1e20), (1e0), (-1e20)) v(x);

SELECT g, median(n), median(d), median(s), median(DISTINCT n), median(n::FLOAT) AS f, median(d::DECIMAL(30, 3)) AS w FROM t GROUP BY g;
SELECT quantile_cont(d, 0.37) AS a, quantile_cont(d, -0.37) AS b, quantile_cont(-d, 0.37) AS c, quantile_cont(n, [0, 0.25, 1]) AS e,
    quantile_disc(s, [0.5, 0.9]) AS f, quantile(n, 0.41) AS h, quantile_disc(d, -0.25) AS i FROM t;
SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY n) AS a, percentile_disc(0.25) WITHIN GROUP (ORDER BY d DESC) AS b,
    mode() WITHIN GROUP (ORDER BY s) AS c, mode(g) FILTER (id < 7) AS e FROM t;
SELECT quantile_disc(i, 0.07) AS a, quantile_disc(i, 0.29) AS b, quantile_disc(i, 0.0) AS c FROM range(100) r(i);
SELECT median(DATE '2026-01-01' + id) AS a, median(TIMESTAMP '2026-01-01' + to_microseconds(3 * id)) AS b,
    median(to_days(n)) AS c, median(id > 2) AS e FROM t;

SELECT median(n) AS a, list(n) AS b, string_agg(s) AS c, mode(n) AS e, first(n) AS f, count(*) AS h FROM t WHERE id < 0;
SELECT g, n, list(id ORDER BY id) AS ids, median(n) AS m FROM t GROUP BY CUBE (g, n);
SELECT g, list(id ORDER BY id) AS ids FROM t WHERE id < 0 GROUP BY ROLLUP (g);
SELECT g, median(n) AS m, rank() OVER (ORDER BY median(n)) AS r FROM t GROUP BY g HAVING string_agg(s ORDER BY id) <> '';
SELECT id, string_agg(s, '-' ORDER BY id DESC) OVER (PARTITION BY g) AS a, median(d) OVER (PARTITION BY g) AS b,
    count(DISTINCT s) OVER (PARTITION BY g) AS c, list(id) OVER (ORDER BY id ROWS 1 PRECEDING) AS e FROM t;

-- error USAGE: must be between 0 and 1
SELECT quantile_cont(n, 1.5) FROM t;
-- error USAGE: must be a constant
SELECT string_agg(s, g) FROM t;
-- error USAGE: can be ordered only by its argument
SELECT string_agg(DISTINCT s ORDER BY id) FROM t;
-- error USAGE: cannot be used in another aggregate
SELECT string_agg(s ORDER BY sum(n)) FROM t;
-- error USAGE: takes numbers
SELECT quantile_cont(s, 0.5) FROM t;
-- error USAGE: are for aggregates
SELECT abs(n ORDER BY id) FROM t;
