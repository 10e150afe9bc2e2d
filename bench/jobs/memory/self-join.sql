-- Pairs of versions of one order.
COPY (
    SELECT a.order_id, a.session_id, b.session_id AS later_session_id, b.amount_usd - a.amount_usd AS change
    FROM orders a JOIN orders b ON a.order_id = b.order_id AND a.order_ts < b.order_ts
) TO 's3://acme-lake/out/self-join.parquet' (FORMAT parquet);
