package dev.sluice.spark.driver;

import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** Parquet in which every column is OPTIONAL, as in Sluice's own files. Spark would make a count REQUIRED. */
public final class OptionalColumns extends ParquetFileFormat {
    @Override
    public OutputWriterFactory prepareWrite(
            SparkSession session, Job job, Map<String, String> options, StructType columns) {
        return super.prepareWrite(session, job, options, columns.asNullable());
    }
}
