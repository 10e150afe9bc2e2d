-- A week of orders and their customers. The remainders of large multipliers stand in for random numbers.
COPY (
    SELECT i AS customer_id, 'customer-' || i AS name,
           CASE i * 7919 % 8 WHEN 0 THEN 'DE' WHEN 1 THEN 'GB' WHEN 2 THEN 'JP' WHEN 3 THEN 'BR' WHEN 4 THEN 'IN' ELSE 'US' END
               AS country_code
    FROM range(5000) t(i)
) TO ($lake || '/dim/customers/customers.parquet') (FORMAT parquet);

COPY (
    SELECT i AS order_id, i * i % 4999 AS customer_id, DATE '2026-05-04' + (i // 20000)::INTEGER AS dt,
           TIMESTAMP '2026-05-04' + to_milliseconds(i * 4320) AS order_ts,
           CASE WHEN i * 104729 % 101 < 85 THEN 'completed' ELSE 'cancelled' END AS status,
           (i * 15485863 % 49999 / 100)::DECIMAL(12, 2) AS amount_usd
    FROM range(140000) t(i)
) TO ($lake || '/orders') (FORMAT parquet, PARTITION_BY (dt), OVERWRITE_PARTITIONS);
