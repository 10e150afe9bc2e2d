package dev.sluice.spark;

import dev.sluice.connector.CopyRequest;
import dev.sluice.dataset.Locations;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.output.FileCopyTarget;
import dev.sluice.output.OutputFiles;
import dev.sluice.output.OutputLayout;
import dev.sluice.spark.submit.Request;
import dev.sluice.spark.translate.SparkTypes;
import dev.sluice.spark.translate.Translator;
import dev.sluice.spark.translate.View;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyOptions;
import dev.sluice.statement.CopyEngine;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URLDecoder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages Spark's files as they are, under our names and in our partition folders. No row passes through this process. */
record Adoption(CopyEngine.Copy copy, Translator sql, OutputLayout layout) implements Delivery {
    /** The options that Spark can follow, or that concern only publishing. */
    private static final Set<String> OPTIONS = Set.of(
            "format",
            "compression",
            "codec",
            "partition_by",
            "write_partition_columns",
            "filename_pattern",
            "allow_empty",
            "overwrite",
            "overwrite_partitions",
            "overwrite_or_ignore",
            "append",
            "per_thread_output",
            "use_tmp_file");

    /** Starts each value in the name of one of Spark's folders, which would otherwise take an empty text for NULL. */
    private static final String VALUE = "v";

    /** Why Spark cannot write this COPY's files as we would; empty if it can. */
    static Optional<String> obstacle(CopyCall call, CopyRequest request, Translator sql) {
        if (!request.writesParquetFolder()) {
            return Optional.of("the destination is no folder of Parquet files");
        }
        if (sql.isOrdered()) {
            return Optional.of("the query has ORDER BY");
        }
        Stream<String> options = call.options().keySet().stream()
                .filter(option -> !OPTIONS.contains(option))
                .map(option -> "the option " + option.toUpperCase(Locale.ROOT) + " is given");
        Stream<String> columns = request.layout().fields().stream()
                .filter(field -> !SparkTypes.isStoredAlike(field.type()))
                .map(field -> "Spark cannot write a " + field.type());
        Stream<String> keys = request.layout().partitionColumns().stream()
                .map(column -> call.columns().get(column).type())
                .filter(type -> keyText("", type) == null)
                .map(type -> "a partition key is a " + type);
        return Stream.of(options, columns, keys).flatMap(reasons -> reasons).findFirst();
    }

    /** Spells a key in characters that every file system takes; null for a type that has no such spelling. */
    private static @Nullable String keyText(String column, Type type) {
        return switch (type.id()) {
            case VARCHAR -> "replace(url_encode(" + column + "), '%', '!')";
            case DATE -> "unix_date(" + column + ")";
            case TIMESTAMP, TIMESTAMPTZ -> "unix_micros(CAST(" + column + " AS TIMESTAMP))";
            case BOOLEAN -> "CAST(" + column + " AS INT)";
            default -> type.isInteger() ? column : null;
        };
    }

    private static Value keyOf(String folderName, Type type) {
        String text = folderName.substring(folderName.indexOf('=') + 1);
        if (!text.startsWith(VALUE)) {
            return Value.ofNull(type);
        }
        String value = URLDecoder.decode(text.substring(VALUE.length()).replace('!', '%'), StandardCharsets.UTF_8);
        return type.id() == TypeId.VARCHAR ? Value.ofText(value) : Value.ofInteger(type, new BigInteger(value));
    }

    @Override
    public String description() {
        return "Its files are staged as they are";
    }

    @Override
    public Request request(List<View> views, String folder) {
        List<Translator.Column> columns = new ArrayList<>();
        for (Field field : layout.fields()) {
            columns.add(new Translator.Column(sql.output(layout.writtenColumns().get(columns.size())), field.name()));
        }
        List<Translator.Column> keys = new ArrayList<>();
        for (int key : layout.partitionColumns()) {
            String text = "concat('" + VALUE + "', CAST(" + keyText(sql.output(key), typeOf(key)) + " AS STRING))";
            keys.add(new Translator.Column(text, unusedName("key" + keys.size())));
        }
        columns.addAll(keys);
        String codec = new CopyOptions(copy.call())
                .anyText("compression", "codec")
                .orElse("snappy")
                .toLowerCase(Locale.ROOT);
        return new Request(
                copy.call().destination(),
                views,
                sql.statements(),
                sql.query(columns, keys),
                keys.stream().map(Translator.Column::name).toList(),
                codec.equals("lz4") ? "lz4_raw" : codec,
                folder);
    }

    private String unusedName(String name) {
        return layout.fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name))
                ? unusedName(name + "x")
                : name;
    }

    private Type typeOf(int column) {
        return copy.call().columns().get(column).type();
    }

    @Override
    public void deliver(Results results) {
        OutputFiles staged = ((FileCopyTarget) copy.target()).files();
        Parallel.forEach(results.files(), file -> {
            List<String> folders =
                    Locations.segments(file.path().substring(results.folder().length()));
            List<Value> partition = new ArrayList<>();
            layout.partitionColumns().forEach(key -> partition.add(keyOf(folders.get(partition.size()), typeOf(key))));
            if (!results.store().isRemote(file.path())) {
                makeDurable(file.path());
            }
            staged.adopt(partition, file);
        });
        copy.target().finish(results.rows());
    }

    /** Publishing counts on staged files being on the disk, and Hadoop does not wait for that. */
    private static void makeDurable(String path) {
        try (FileChannel file = FileChannel.open(Path.of(path))) {
            file.force(true);
        } catch (IOException e) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN, "Cannot write " + path + " to the disk: " + e.getMessage(), e);
        }
    }
}
