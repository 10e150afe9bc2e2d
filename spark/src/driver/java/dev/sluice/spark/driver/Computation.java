package dev.sluice.spark.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** One request: views of pinned files, statements, and a query whose rows are written as Parquet. */
final class Computation {
    /** What the translation counts on, whatever the user's settings say. */
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("spark.sql.ansi.enabled", "true"),
            Map.entry("spark.sql.ansi.enforceReservedKeywords", "false"),
            Map.entry("spark.sql.caseSensitive", "true"),
            Map.entry("spark.sql.session.timeZone", "UTC"),
            Map.entry("spark.sql.timestampType", "TIMESTAMP_LTZ"),
            Map.entry("spark.sql.decimalOperations.allowPrecisionLoss", "false"),
            Map.entry("spark.sql.legacy.statisticalAggregate", "false"),
            Map.entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
            Map.entry("spark.sql.parser.escapedStringLiterals", "false"),
            Map.entry("spark.sql.variable.substitute", "false"),
            // Each step of a plan is a subquery, and takes the analyzer some rounds.
            Map.entry("spark.sql.analyzer.maxIterations", "10000"),
            // The bounds of cached batches leave NaN out.
            Map.entry("spark.sql.inMemoryColumnarStorage.partitionPruning", "false"),
            Map.entry("spark.sql.sources.commitProtocolClass", ListedCommit.class.getName()),
            Map.entry("spark.sql.files.ignoreMissingFiles", "false"),
            Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
            Map.entry("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"),
            Map.entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
            Map.entry("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED"),
            Map.entry("spark.sql.parquet.int96TimestampConversion", "false"),
            Map.entry("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"),
            Map.entry("spark.sql.parquet.writeLegacyFormat", "false"));

    private final SparkSession session;
    private final Properties request;

    Computation(SparkSession spark, Properties request) {
        this.request = request;
        session = spark.newSession();
        SETTINGS.forEach((name, value) -> {
            // Spark warns of some whenever they are set.
            if (!session.conf().getOption(name).contains(value)) {
                session.conf().set(name, value);
            }
        });
        OwnFunctions.register(session.udf());
    }

    /** Gives the paths of the files within the output folder, in the order of their rows. */
    List<String> write() {
        session.sparkContext().setJobDescription(request.getProperty("description"));
        try {
            createViews();
            list("statement").forEach(session::sql);
            session.sql(request.getProperty("query"))
                    .write()
                    .mode("overwrite")
                    .option("compression", request.getProperty("compression"))
                    .partitionBy(list("partition").toArray(String[]::new))
                    .format(OptionalColumns.class.getName())
                    .save(request.getProperty("output"));
            return ListedCommit.take();
        } finally {
            session.catalog().clearCache();
        }
    }

    private void createViews() {
        List<String> names = list("view");
        for (int i = 0; i < names.size(); i++) {
            String view = "view." + i;
            PinnedFiles files = new PinnedFiles(schema(view + ".constants"));
            List<String> urls = list(view + ".file");
            for (int j = 0; j < urls.size(); j++) {
                String file = view + ".file." + j;
                files.add(
                        urls.get(j),
                        Long.parseLong(request.getProperty(file + ".size")),
                        constant -> request.getProperty(file + ".constant." + constant));
            }
            files.read(schema(view + ".stored"), session).createOrReplaceTempView(names.get(i));
        }
    }

    private StructType schema(String key) {
        String columns = request.getProperty(key);
        return columns.isEmpty() ? new StructType() : StructType.fromDDL(columns);
    }

    private List<String> list(String key) {
        List<String> values = new ArrayList<>();
        while (request.containsKey(key + "." + values.size())) {
            values.add(request.getProperty(key + "." + values.size()));
        }
        return values;
    }
}
