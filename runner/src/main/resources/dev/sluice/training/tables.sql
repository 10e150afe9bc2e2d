-- The common paths through a DuckLake, for the start-up cache.
ATTACH 'ducklake:sqlite:' || $catalog AS lake (DATA_PATH $lake || '/tables');
USE lake;
CREATE TABLE IF NOT EXISTS sales (id BIGINT NOT NULL, day DATE, item VARCHAR, amount DECIMAL(12, 2), seen TIMESTAMPTZ) PARTITIONED BY (year(day));
INSERT INTO sales SELECT i, DATE '2025-01-01' + i::INT, 'item ' || i % 7, i / 4, now() FROM range(400) r(i);
INSERT INTO sales VALUES (-1, '2025-01-01', 'one', 1.5, now());
DELETE FROM sales WHERE id = 5 OR id = -1;
UPDATE sales SET amount = amount + 1 WHERE day BETWEEN '2025-02-01' AND '2025-02-28';
MERGE INTO sales USING (SELECT i AS id, 2.5 AS amount FROM range(380, 420) r(i)) s USING (id)
WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT BY NAME;
INSERT INTO sales (id) VALUES (-2);
ASSERT (SELECT sum(amount) > 0 FROM sales WHERE id >= 0 AND item <> 'one');
