import org.apache.spark.sql.SparkSession;

/** The job jobs/nightly.sql as a Spark user would write it. It is compiled against Spark when the benchmark runs. */
public final class Nightly {
    private static final String LAKE = "s3a://acme-lake/";

    private Nightly() {}

    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        spark.read().parquet(LAKE + "orders").createOrReplaceTempView("orders");
        spark.read().parquet(LAKE + "dim/customers").createOrReplaceTempView("customers");
        spark.read().parquet(LAKE + "dim/products").createOrReplaceTempView("products");
        spark.sql("""
                SELECT /*+ REBALANCE(dt) */ o.dt, c.country_code, p.category, o.channel,
                       count(*) AS orders, sum(o.amount_usd) AS revenue_usd, sum(o.quantity) AS units
                FROM orders o JOIN customers c USING (customer_id) JOIN products p USING (product_id)
                WHERE o.status = 'completed'
                GROUP BY ALL""")
                .write()
                .mode("overwrite")
                .option("compression", "zstd")
                .partitionBy("dt")
                .parquet(LAKE + "out/nightly");
        spark.stop();
    }
}
