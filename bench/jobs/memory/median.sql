-- The median order of each customer.
COPY (
    SELECT customer_id, median(amount_usd) AS amount FROM orders GROUP BY customer_id
) TO 's3://acme-lake/out/median.parquet' (FORMAT parquet);
