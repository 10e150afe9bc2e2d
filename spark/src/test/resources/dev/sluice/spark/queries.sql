-- Both engines give each query's rows, and in the same order if a line of it starts with ORDER BY. The first few run in CI.
SELECT k, s, count(*), count(v), count(DISTINCT v), sum(v), sum(i), sum(d), avg(v), avg(d), avg(x), min(s), max(day), sum(v) FILTER (d > 0), grouping(k, s)
FROM sales GROUP BY CUBE (k, s)
ORDER BY k DESC, s NULLS FIRST, grouping(k, s);
SELECT i, v NOT IN (SELECT k FROM sales), v IN (SELECT i FROM sales), EXISTS (FROM sales b WHERE b.v > a.v + 90), (SELECT max(d) FROM sales b WHERE b.k = a.k),
    rank() OVER (PARTITION BY k ORDER BY v DESC), sum(d) OVER (ORDER BY day RANGE INTERVAL 7 DAY PRECEDING) FROM sales a;
SELECT count(*), count(v), sum(v), avg(d), min(s), bool_and(v > 0), count_if(v > 0), any_value(s), var_samp(x), median(v), list(i ORDER BY i) FROM sales WHERE i + k < 0;
SELECT k, bool_and(v > 0), bool_or(v > 60), count_if(v > 0), count_if(v > 1000), sum(v > 0), sum(DISTINCT v), avg(DISTINCT v), count(*) FILTER (s = 'a'), arg_max(s, i), arg_min(v, d), any_value(k) FROM sales GROUP BY k;
SELECT k, var_pop(x), var_samp(x), stddev_pop(v), stddev(v), median(v), quantile_cont(x, 0.3) FROM sales GROUP BY k;
SELECT i, var_pop(x), stddev(x) FROM sales GROUP BY i;
SELECT k, list(v ORDER BY s DESC, i), string_agg(s, '''|' ORDER BY i DESC), first(v ORDER BY i), last(s ORDER BY d), any_value(v ORDER BY i), list(i ORDER BY i) FILTER (v > 60), count(*) FROM sales GROUP BY k;
SELECT k, s, sum(d), count(*), avg(v), max(s), count(*) FILTER (v > 0), stddev(x) FROM sales GROUP BY ROLLUP (k, s);
SELECT k, count(*), sum(v) FROM sales WHERE i + k < 0 GROUP BY ROLLUP (k);
SELECT k, s FROM sales GROUP BY GROUPING SETS ((k), (s), ());
SELECT sum(a), avg(a), min(a), max(a), count(DISTINCT a) FROM bigints WHERE a > 0;
SELECT sum(a), avg(a), sum(b), avg(b) FROM decimals GROUP BY a > 0;
SELECT sum(b), avg(b) FROM wide_decimals;
SELECT sum(a) FROM wide_decimals WHERE a > 0;
SELECT sum(a), avg(a) FROM tinyints WHERE a > 0;
SELECT count(*), count(DISTINCT b), min(b), max(b), sum(b), a IS NULL FROM doubles GROUP BY a;
SELECT b > 0, median(a), var_pop(a) FROM doubles WHERE isfinite(a) AND abs(a) < 1e20 GROUP BY ALL;
SELECT median(a) FROM doubles;
SELECT median(b) FROM doubles WHERE isinf(b) OR b = 0.3 GROUP BY b > 0, a;
SELECT x.id, y.id FROM doubles x JOIN floats y ON x.a = y.b;
SELECT id FROM doubles WHERE a > 1e305;
SELECT id FROM floats WHERE b = 0;
SELECT id FROM nested WHERE s.x > 2;
SELECT id, a FROM doubles
ORDER BY a DESC, id;
SELECT id, a FROM texts
ORDER BY a NULLS FIRST, id DESC LIMIT 700 OFFSET 5;
SELECT i FROM (FROM sales ORDER BY v DESC, i) WHERE k > 0 LIMIT 7;
SELECT i FROM sales
ORDER BY d DESC OFFSET 50;
SELECT i FROM sales LIMIT 0;
SELECT a.i, b.i FROM sales a LEFT JOIN sales b ON a.v = b.i AND b.k < a.k;
SELECT a.i, b.i FROM sales a RIGHT JOIN sales b ON a.v IS NOT DISTINCT FROM b.k;
SELECT a.i, b.i FROM sales a FULL JOIN sales b ON a.v > b.i + 65;
SELECT v, a.i, b.id FROM sales a FULL JOIN (SELECT a AS v, id FROM ints) b USING (v);
SELECT i FROM sales a SEMI JOIN ints b ON a.v = b.a;
SELECT i FROM sales a ANTI JOIN ints b ON a.v = b.a;
SELECT count(*) FROM sales, booleans;
SELECT a.i, b.i FROM sales a ASOF LEFT JOIN sales b ON a.k = b.k AND a.d > b.d;
SELECT i, v > ALL (SELECT k FROM sales WHERE k > 0), v = ANY (SELECT k FROM sales), EXISTS (FROM booleans WHERE a), (SELECT max(id) FROM booleans) FROM sales;
SELECT i, (SELECT s FROM sales b WHERE b.i = a.v), (SELECT count(*) FROM sales b WHERE b.v < a.k), (SELECT d FROM sales WHERE i = 3) FROM sales a;
SELECT i, (SELECT s FROM sales b WHERE b.k = a.k) FROM sales a;
SELECT i, (SELECT s FROM sales) FROM sales a;
SELECT a.i, l.i FROM sales a, LATERAL (SELECT i FROM sales b WHERE b.k = a.k AND b.i > a.i ORDER BY i LIMIT 2) l;
WITH totals AS (SELECT k, sum(x) AS total FROM sales GROUP BY k) SELECT k FROM totals WHERE total = (SELECT max(total) FROM totals);
WITH top AS MATERIALIZED (SELECT i FROM sales ORDER BY d DESC) SELECT a.i, b.i FROM (FROM top LIMIT 2) a, (FROM top LIMIT 3) b;
WITH odd AS MATERIALIZED (SELECT id, a FROM doubles WHERE a < 2 OR isnan(a)) SELECT id FROM odd WHERE a > 5 UNION ALL SELECT id FROM odd WHERE a < 0;
SELECT k FROM sales UNION SELECT v FROM sales;
SELECT k, k FROM sales EXCEPT ALL SELECT v, v FROM sales;
SELECT k FROM sales INTERSECT ALL SELECT v % 4 FROM sales;
SELECT s FROM sales EXCEPT SELECT a FROM texts;
SELECT k, s FROM sales UNION ALL BY NAME SELECT a AS s, n FROM texts WHERE id < 5;
SELECT DISTINCT k, s FROM sales;
SELECT DISTINCT ON (k) k, i FROM sales
ORDER BY k, v DESC, i;
FROM sales QUALIFY row_number() OVER (PARTITION BY s ORDER BY v, i) <= 2;
SELECT i, row_number() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, ntile(4) OVER w, lag(v) OVER w, lead(v, 2, -1) OVER w, lag(i, 1, k) OVER w, lag(v, 0) OVER w,
    lag(v IGNORE NULLS) OVER w, lead(s, 2 IGNORE NULLS) OVER w, first_value(v) OVER w, last_value(v IGNORE NULLS) OVER w, nth_value(v, 3) OVER w, nth_value(v, 2 IGNORE NULLS) OVER w FROM sales WINDOW w AS (PARTITION BY k ORDER BY s DESC, i);
SELECT i, sum(v) OVER (ORDER BY k), count(*) OVER (ORDER BY k DESC NULLS FIRST), avg(d) OVER (ORDER BY i ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING), min(s) OVER (ORDER BY i ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING),
    sum(i) FILTER (v > 0) OVER (PARTITION BY k ORDER BY i ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), max(d) OVER (PARTITION BY s), count(v) OVER (), first_value(v) OVER (ORDER BY i ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING),
    last_value(v) OVER (PARTITION BY k ORDER BY i ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING), count(DISTINCT v) OVER (ORDER BY i), arg_max(i, d) OVER (ORDER BY i ROWS 2 PRECEDING) FROM sales;
SELECT i, count(*) OVER (ORDER BY v RANGE BETWEEN 10 PRECEDING AND 5 FOLLOWING), sum(i) OVER (PARTITION BY k ORDER BY v DESC RANGE BETWEEN 20 PRECEDING AND 1 PRECEDING), count(*) OVER (ORDER BY day DESC RANGE INTERVAL 36 HOUR PRECEDING) FROM sales;
SELECT id, unnest(l) FROM nested;
SELECT id, e FROM nested LEFT JOIN LATERAL unnest(l) u(e) ON true;
SELECT id, e, o FROM nested, unnest(l) WITH ORDINALITY u(e, o);
PIVOT sales ON k USING sum(d) GROUP BY s;
SELECT * FROM (VALUES (1, 'a', 1.5, DATE '2026-01-01'), (NULL, NULL, 22.25, NULL)) t(a, b, c, d);
SELECT 1 AS one, 'x' AS "select", -2147483648, -9223372036854775808, 1e-7, 0.1::FLOAT, 12345678901234567890123, TIMESTAMPTZ '2026-01-01 00:00:00+02', now();
SELECT i, r FROM sales JOIN range(0, 100, 7) t(r) ON i = r;
SELECT count(*) FROM range(5);
SELECT id FROM (SELECT id, CASE WHEN id % 2 = 0 THEN 'number' ELSE 'word' END AS kind, CASE WHEN id % 2 = 0 THEN id::VARCHAR ELSE 'x' END AS a FROM ints) WHERE kind = 'number' AND a::INT > 5;
SELECT id FROM ints WHERE b > 0 AND a // b > 1;
SELECT id FROM texts WHERE a = 'A' COLLATE NOCASE;
SELECT id, unnest(l), unnest(s."odd `name`.") FROM nested;
UNPIVOT (SELECT i, k, v::BIGINT AS v FROM sales) ON k, v;
SELECT sum(d), (SELECT count(*) FROM ints) FROM sales LIMIT 5;
SELECT sum(a), avg(a), min(a) FROM wide_decimals WHERE abs(a) < 9e27 AND b = 1;
SELECT i, assert_true(i < 50, 'too many') FROM sales;
