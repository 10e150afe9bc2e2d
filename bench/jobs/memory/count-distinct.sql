-- Two distinct counts, one over strings that are all different.
COPY (
    SELECT channel, count(*) AS orders, count(DISTINCT session_id) AS sessions, count(DISTINCT customer_id) AS customers
    FROM orders GROUP BY channel
) TO 's3://acme-lake/out/count-distinct.parquet' (FORMAT parquet);
