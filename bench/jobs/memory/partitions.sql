-- Every column into 2,000 partitions, whose rows arrive interleaved.
COPY (
    SELECT *, product_id % 2000 AS bucket FROM orders
) TO 's3://acme-lake/out/partitions' (FORMAT parquet, PARTITION_BY (bucket));
