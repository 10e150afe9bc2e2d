-- The inputs of options.sql, and what is at its destinations already.
COPY (SELECT i, i % 3 AS k, ['a b', 'x/y=z%!+*', '', NULL, 'é😀', 'NULL', '__HIVE_DEFAULT_PARTITION__'][1 + i % 7] AS s, DATE '1969-12-30' + (i % 4)::INT AS day,
    (i * 1.25)::DECIMAL(9,2) AS d, i::DECIMAL(22,2) AS wide, i % 2 = 0 AS even, TIMESTAMP '2026-01-01 10:30:00.5' + to_hours(i % 2) AS ts, i::UTINYINT AS u,
    [i, NULL] AS l, {x: i, y: MAP {'k': i / 2}} AS n FROM range(100) t(i)) TO 'odd {in}, 100%/' (FORMAT parquet, PARTITION_BY (s, day));
COPY (SELECT 1::INT AS a, 'one' AS B) TO 'mixed/1.parquet';
COPY (SELECT 'two' AS b, 5000000000 AS a, [2.5] AS c) TO 'mixed/2.parquet';
COPY (SELECT 7 AS a) TO '_hidden.parquet';
COPY (SELECT i AS k, 'name ' || i AS name FROM range(3) t(i)) TO 'names.csv';
CREATE VIEW old AS SELECT -1 AS i, k FROM range(1, 5) t(k);
COPY old TO 'out/partitions' (FORMAT parquet, PARTITION_BY (k));
COPY old TO 'out/where' (FORMAT parquet, PARTITION_BY (k));
COPY old TO 'out/ignore' (FORMAT parquet, PARTITION_BY (k));
COPY old TO 'out/whole' (FORMAT parquet, PARTITION_BY (k));
COPY old TO 'out/append' (FORMAT parquet, PARTITION_BY (k));
COPY old TO 'out/emptied' (FORMAT parquet, PARTITION_BY (k));
