package dev.sluice.ducklake.write;

import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeFile;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.parquet.read.FileSummary;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The data files of one write, with the table's field ids and options, and what a catalog records of each. */
final class DataFiles implements AutoCloseable {
    private final NewRows.Destination to;
    private final WriteLayout layout;
    private final List<LakeColumn> columns;
    private final Map<Integer, ParquetFiles> writersByWidth = new HashMap<>();
    private List<CopyTarget.SortedColumn> order = List.of();

    DataFiles(NewRows.Destination to, WriteLayout layout) {
        this.to = to;
        this.layout = layout;
        columns = to.table().columns();
    }

    /** Waits until all have arrived. */
    List<LakeFile> finish() {
        return writersByWidth.values().stream()
                .flatMap(writer -> writer.finish().stream())
                .map(this::describe)
                .toList();
    }

    void sortedBy(List<CopyTarget.SortedColumn> keys) {
        order = keys.stream().takeWhile(key -> key.column() < columns.size()).toList();
    }

    /** For files of the table's columns and as many of the internal ones as make this width. */
    synchronized ParquetFiles writer(int width) {
        return writersByWidth.computeIfAbsent(width, _ -> {
            List<NumberedField> fields = Stream.concat(
                            columns.stream().map(LakeColumn::field), Stream.of(LakeFile.ROW_ID, LakeFile.SNAPSHOT_ID))
                    .limit(width)
                    .toList();
            ParquetFiles writer = new ParquetFiles(
                    fields,
                    copyOptions(),
                    key -> to.written().new NewFile(layout.spots().apply(key).folder(), false),
                    to.description(),
                    to.resources());
            writer.target().sortedBy(order);
            return writer;
        });
    }

    private Map<String, List<Value>> copyOptions() {
        Map<String, List<Value>> options =
                new HashMap<>(Map.of("file_size_bytes", List.of(Value.ofText(Long.toString(layout.fileBytes())))));
        Optional<String> codec = to.options().text(LakeOptions.COMPRESSION, to.table());
        codec.ifPresent(name -> options.put("compression", List.of(Value.ofText(name))));
        to.options()
                .text(LakeOptions.COMPRESSION_LEVEL, to.table())
                .filter(_ -> codec.orElse("").equalsIgnoreCase("zstd"))
                .ifPresent(level -> options.put("compression_level", List.of(Value.ofText(level))));
        to.options()
                .text(LakeOptions.PARQUET_VERSION, to.table())
                .ifPresent(version -> options.put("parquet_version", List.of(Value.ofText(version))));
        return options;
    }

    private LakeFile describe(ParquetFiles.Finished file) {
        Map<Long, LeafSummary> summaries = new HashMap<>();
        List<FileSummary.Part> parts = file.summary().columns();
        for (int i = 0; i < parts.size(); i++) {
            collect(
                    parts.get(i),
                    i < columns.size()
                            ? columns.get(i).field()
                            : i == columns.size() ? LakeFile.ROW_ID : LakeFile.SNAPSHOT_ID,
                    summaries);
        }
        return new LakeFile(
                -1,
                LakeFile.Content.of(file.summary()),
                LakeFile.Life.from(-1),
                null,
                layout.spots().apply(file.key()).partition(),
                null,
                summaries);
    }

    private static void collect(FileSummary.Part part, NumberedField field, Map<Long, LeafSummary> into) {
        if (part.values() != null) {
            into.put((long) field.id(), ValueText.storable(part.values(), field.type()));
        }
        for (int i = 0; i < part.parts().size(); i++) {
            collect(part.parts().get(i), field.parts().get(i), into);
        }
    }

    @Override
    public void close() {
        writersByWidth.values().forEach(ParquetFiles::close);
    }
}
