-- Each customer's sessions in order.
COPY (
    SELECT customer_id, string_agg(session_id, ',' ORDER BY order_ts) AS sessions FROM orders GROUP BY customer_id
) TO 's3://acme-lake/out/string-agg.parquet' (FORMAT parquet);
