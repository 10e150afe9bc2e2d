-- One of each common shape of statement.
SET preserve_insertion_order = true;
CREATE VIEW events AS SELECT * FROM read_parquet($lake || '/events/**/*.parquet', hive_partitioning = true);
CREATE VIEW items AS SELECT * FROM read_parquet($lake || '/items/*.parquet');

COPY (
    SELECT e.day, i.family, e.state, count(*) AS n, sum(e.price) AS total, sum(e.units) AS units,
           count(DISTINCT e.item_id) AS items
    FROM events e JOIN items i ON i.id = e.item_id
    WHERE e.day BETWEEN '2025-01-01' AND '2025-01-31' AND e.state = 'open'
    GROUP BY ALL
) TO ($lake || '/by_day') (FORMAT parquet, COMPRESSION zstd, PARTITION_BY (day), OVERWRITE_OR_IGNORE true);

COPY (
    SELECT item_id, count(*) AS n, sum(price) AS total, min(ts) AS first_ts, max(ts) AS last_ts, avg(score) AS score
    FROM events WHERE state <> 'lost' GROUP BY item_id
) TO ($lake || '/by_item.parquet') (FORMAT parquet, COMPRESSION zstd);

COPY (
    WITH recent AS (SELECT * FROM events WHERE day = '2025-01-02' AND ts >= TIMESTAMP '2025-01-01' + INTERVAL 1 HOUR)
    SELECT r.*, upper(i.name) AS name, coalesce(r.score, 0) * 2 AS doubled, date_trunc('hour', r.ts) AS hour,
           CASE WHEN r.units IN (1, 4) OR r.flag THEN r.price * (1 - 0.05) END AS net
    FROM recent r LEFT JOIN items i USING (id)
) TO ($lake || '/detail') (FORMAT parquet, PARTITION_BY (day), OVERWRITE_PARTITIONS);

SELECT user_id, token, sum(price * units) AS spent FROM events WHERE token LIKE '%a%' AND year(ts) = 2025
GROUP BY 1, 2 HAVING count(*) > 0 ORDER BY spent DESC, token LIMIT 3;

ASSERT (SELECT min(total) >= 0 FROM read_parquet($lake || '/by_day/**/*.parquet')) AS 'no total is negative';

CREATE TEMP TABLE latest AS
SELECT * FROM events WHERE day < '2025-01-03' QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY ts DESC) = 1;

WITH totals AS (SELECT state, units, sum(price) AS total FROM latest GROUP BY ROLLUP (state, units))
SELECT state, sum(total) OVER (PARTITION BY state ORDER BY units) AS running FROM totals
WHERE total > (SELECT avg(total) FROM totals)
UNION ALL
SELECT i.family, sum(l.price) FROM latest l, items i, events e
WHERE l.item_id = i.id AND e.id = l.id AND substring(i.name, 1, 6) IN ('name-1', 'name-2')
  AND EXISTS (SELECT 1 FROM events x WHERE x.item_id = i.id AND x.units <> l.units)
  AND l.id NOT IN (SELECT id FROM items WHERE rank = 3)
GROUP BY 1 ORDER BY 2 DESC LIMIT 3;

BEGIN;
MERGE INTO latest l USING (FROM events WHERE id < 100) e ON l.id = e.id
WHEN MATCHED THEN UPDATE SET units = e.units WHEN NOT MATCHED THEN INSERT BY NAME;
UPDATE latest SET units = units + 1 FROM items i WHERE i.id = latest.item_id AND i.rank = 3;
DELETE FROM latest WHERE units IS NULL;
COMMIT;

SELECT date_trunc('day', ts AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York') AS local_day, count(*) FROM latest GROUP BY 1;

SET VARIABLE most = (SELECT max(units) FROM latest);
CREATE MACRO share(part, whole := 1) AS round(part / whole, 2);
WITH wide AS (PIVOT latest ON state USING sum(share(units, getvariable('most'))) GROUP BY flag)
UNPIVOT (SELECT * RENAME (flag AS kept) FROM wide) ON COLUMNS(* EXCLUDE (kept));

COPY (SELECT id, json_object('state', state, 'score', score) AS payload FROM latest LIMIT 5000) TO ($lake || '/latest.json');
SELECT payload.state, max(to_json(payload) ->> '$.score') FROM read_json($lake || '/latest.json') WHERE json_valid(payload) GROUP BY 1;

SELECT regexp_extract(name, '-(\d+)', 1), regexp_replace(name, '[^a-z]+', '', 'g'), string_split(name, '-'),
       format('{:05d} {:.2f}', id, id / 3), md5(name), hash(id) % 16
FROM items WHERE regexp_matches(name, '(?i)^name') LIMIT 3;

WITH carts AS (SELECT state, list({id: id, units: units}) AS lines FROM (FROM latest LIMIT 5000) GROUP BY state, id // 4)
SELECT list_sort(list_distinct([line.id FOR line IN lines IF line.units > 1]))[:2], lines[1].units, MAP {'n': len(lines)}['n'],
       list_reduce(list_transform(lines, lambda line: line.units), lambda a, b: a + b), list_contains([state] || ['x'], 'x')
FROM carts LIMIT 3;

COPY (
    SELECT state, list({id: id, token: token}) AS lines, string_agg(DISTINCT token, ',' ORDER BY token) AS tokens, mode(units) AS usual,
           list_sum(list(units)) AS total, approx_count_distinct(id) AS ids, corr(units, id) AS trend
    FROM (FROM latest LIMIT 5000) GROUP BY state, id // 4
) TO ($lake || '/carts.parquet');
SELECT state, median(price), quantile_cont(score, [0.5, 0.9]), string_agg(token, ',' ORDER BY ts) FROM (FROM latest LIMIT 500) GROUP BY state;

SELECT count(*) FROM events WHERE state IN ('held', 'new') AND token LIKE 'a%';
SELECT detail, filename FROM read_parquet($lake || '/details.parquet', union_by_name = true) WHERE detail.kind = 'kind-1' LIMIT 3;

COPY (SELECT id, name, id / 8 AS share, DATE '2026-01-01' + (id % 300)::INTEGER AS day FROM items LIMIT 20000) TO ($lake || '/items.csv');
SELECT day, max(name), sum(share) FROM read_csv($lake || '/items.csv', types = {'share': 'DECIMAL(18,3)'}) WHERE id > 0 GROUP BY day LIMIT 3;
