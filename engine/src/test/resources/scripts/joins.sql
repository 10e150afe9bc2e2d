CREATE VIEW l AS FROM (VALUES (1, 'a'), (2, 'b'), (2, '7'), (NULL, 'n'), (4, NULL)) v(k, x);
CREATE VIEW r AS FROM (VALUES (20, 2::bigint), (21, 2), (30, 3), (0, NULL), (NULL, 4)) v(y, k);
CREATE VIEW m AS FROM (VALUES (20, 'p'), (30, 'q'), (7, 's'), (NULL, 'r')) v(y, z);
FROM l JOIN r ON l.k = r.k;
FROM l LEFT JOIN r ON l.k = r.k AND y > 20 AND x <> 'b';
FROM l RIGHT OUTER JOIN r ON r.k = l.k AND y > 20 AND x <> 'b';
FROM l FULL JOIN r ON l.k = r.k AND y > 20 AND x <> 'b';
FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k;
FROM l JOIN r ON l.k < r.k OR x = 'n';
FROM l LEFT JOIN r ON l.k + 1 = r.k - 1;
FROM l LEFT JOIN r ON false;
FROM l FULL JOIN r ON false;
FROM l CROSS JOIN r;
SELECT count(*) FROM l, r, m;
SELECT *, l.*, r.* FROM l JOIN r USING (k);
SELECT *, k, l.k, r.k FROM l LEFT JOIN r USING (k);
SELECT *, k FROM l RIGHT JOIN r USING (k);
SELECT *, k FROM l FULL JOIN r USING (k) WHERE k > 1;
FROM l FULL JOIN r USING (k) FULL JOIN l AS again USING (k);
FROM l NATURAL JOIN r NATURAL LEFT JOIN m;
FROM l LEFT JOIN (r JOIN m USING (y)) USING (k);
SELECT j.z, j.k FROM (r JOIN m USING (y)) j;
FROM l, m, r WHERE l.k = r.k AND m.y = r.y;
FROM l, m, r WHERE l.k + 1 = r.k AND m.y = r.y + 0 AND x < z;
FROM l, r WHERE (l.k = r.k AND y = 20) OR (l.k = r.k AND x = '7');
-- Filters above outer joins.
FROM l LEFT JOIN r USING (k) WHERE y IS NULL;
FROM l LEFT JOIN r USING (k) WHERE y IS NOT NULL;
FROM l LEFT JOIN r USING (k) WHERE coalesce(y, 0) = 0;
FROM l LEFT JOIN r USING (k) WHERE y > 20 OR x = 'a';
FROM l FULL JOIN r ON l.k = r.k WHERE y > 0;
FROM l FULL JOIN r ON l.k = r.k WHERE x > 'a' AND NOT (y IN (20, 1));
FROM l LEFT JOIN (SELECT k, 1 AS one FROM r) s USING (k) WHERE one IS NULL;
FROM l LEFT JOIN r ON l.k = r.k AND l.k = 2 WHERE l.k < 4;
FROM l LEFT JOIN (FROM r WHERE k = 2) s USING (k);
-- A condition that can fail sees only the rows that reach it.
FROM l JOIN m ON x = '7' AND x::int = y;
-- Names.
FROM (SELECT 1 AS a) t, (SELECT 2 AS b) t;
FROM l a(p), l b WHERE a.p = b.k;
-- error USAGE: The column name "k" is ambiguous. Write l.k or r.k
SELECT k FROM l, r;
-- error USAGE: There is no column "x" on the right side
FROM l JOIN r USING (x);
-- error USAGE: share no column name
FROM l NATURAL JOIN m;
-- error USAGE: has 2 columns, but 3 names are given
FROM l t(a, b, c);
-- error USAGE: An aggregate cannot be used in a join's condition
FROM l JOIN r ON sum(y) > 1;
