package dev.sluice.spark.driver;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Cast$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Seq;

/**
 * Exactly the files that Sluice chose, each with the values that Sluice took from its path. Given as paths, they would be
 * read as globs, listed again, and left out if their names look hidden.
 */
final class PinnedFiles implements FileIndex {
    private static final long BLOCK_BYTES = 128 << 20;

    private final StructType constants;
    private final Map<List<Object>, List<FileStatus>> filesByConstants = new LinkedHashMap<>();

    PinnedFiles(StructType constants) {
        this.constants = constants;
    }

    /** {@code texts} gives each constant as text, or null for NULL. */
    void add(String url, long size, IntFunction<String> texts) {
        Object[] values = new Object[constants.size()];
        Arrays.setAll(
                values,
                i -> Cast$.MODULE$
                        .apply(
                                Literal.create(texts.apply(i), DataTypes.StringType),
                                constants.fields()[i].dataType(),
                                Option.apply("UTC"),
                                true)
                        .eval(null));
        filesByConstants
                .computeIfAbsent(Arrays.asList(values), key -> new ArrayList<>())
                .add(new FileStatus(size, false, 1, BLOCK_BYTES, 0, new Path(url)));
    }

    /** The stored columns, and then the constants. */
    Dataset<Row> read(StructType stored, SparkSession session) {
        return session.baseRelationToDataFrame(new HadoopFsRelation(
                this,
                constants,
                stored,
                Option.empty(),
                new ParquetFileFormat(),
                Map$.MODULE$.from(asScala(Map.of("parquet.page.verify-checksum.enabled", "true"))),
                session));
    }

    /** Spark does not test the conditions on constants again. */
    @Override
    public Seq<PartitionDirectory> listFiles(Seq<Expression> onConstants, Seq<Expression> onStored) {
        List<List<Object>> kept = new ArrayList<>(filesByConstants.keySet());
        for (Expression condition : asJava(onConstants)) {
            Seq<Attribute> columns = condition.references().toSeq();
            BasePredicate test = Predicate.create(condition, columns);
            test.initialize(0);
            kept.removeIf(values -> !test.eval(new GenericInternalRow(asJava(columns).stream()
                    .map(column -> values.get(constants.fieldIndex(column.name())))
                    .toArray())));
        }
        return toSeq(kept.stream()
                .map(values -> PartitionDirectory.apply(
                        new GenericInternalRow(values.toArray()),
                        filesByConstants.get(values).toArray(FileStatus[]::new))));
    }

    private Stream<FileStatus> files() {
        return filesByConstants.values().stream().flatMap(List::stream);
    }

    private static <T> Seq<T> toSeq(Stream<T> items) {
        return asScala(items.toList()).toList();
    }

    @Override
    public Seq<Path> rootPaths() {
        return toSeq(files().map(FileStatus::getPath));
    }

    @Override
    public String[] inputFiles() {
        return files().map(file -> file.getPath().toUri().toString()).toArray(String[]::new);
    }

    @Override
    public long sizeInBytes() {
        return files().mapToLong(FileStatus::getLen).sum();
    }

    @Override
    public StructType partitionSchema() {
        return constants;
    }

    @Override
    public void refresh() {
        // The files are pinned.
    }
}
