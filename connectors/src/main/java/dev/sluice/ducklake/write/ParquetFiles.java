package dev.sluice.ducklake.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.output.OutputFiles;
import dev.sluice.parquet.read.FileSummary;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.parquet.write.ParquetCopyTarget;
import dev.sluice.parquet.write.WriteOptions;
import dev.sluice.spi.CopyCall;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.store.OutputFile;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.parquet.format.FileMetaData;

/** Writes Parquet files of some numbered columns into any folders, and keeps a summary of each. */
final class ParquetFiles implements AutoCloseable {
    /** A finished file, and the key that it was opened under. */
    record Finished(List<Value> key, FileSummary summary) {}

    private final Map<OutputFile, List<Value>> keys = new ConcurrentHashMap<>();
    private final List<Finished> finished = new ArrayList<>();
    private final ParquetCopyTarget target;

    /** @param options those of COPY */
    ParquetFiles(
            List<NumberedField> columns,
            Map<String, List<Value>> options,
            Function<List<Value>, WrittenFiles.NewFile> newFile,
            String description,
            Resources resources) {
        Map<String, List<Value>> all = new HashMap<>(options);
        all.put("field_ids", List.of(fieldIds(List.of(), List.of(), columns)));
        CopyCall call = new CopyCall(
                description,
                columns.stream()
                        .map(column -> new Field(column.name(), column.type()))
                        .toList(),
                all);
        OutputFiles files = new OutputFiles() {
            @Override
            public String description() {
                return description;
            }

            @Override
            public boolean isFolder() {
                return true;
            }

            @Override
            public OutputFile create(List<Value> key) {
                OutputFile file = newFile.apply(key);
                keys.put(file, key);
                return file;
            }

            @Override
            public void finish(long rows) {}

            @Override
            public void close() {}
        };
        target = new ParquetCopyTarget(new WriteOptions(call), files, resources, this::note);
    }

    private static Value fieldIds(List<Field> ownField, List<Value> ownId, List<NumberedField> parts) {
        List<Field> fields = new ArrayList<>(ownField);
        List<Value> values = new ArrayList<>(ownId);
        for (NumberedField part : parts) {
            Value id = Value.ofWord(Type.INTEGER, part.id());
            values.add(
                    part.parts().isEmpty()
                            ? id
                            : fieldIds(
                                    List.of(new Field("__duckdb_field_id", Type.INTEGER)), List.of(id), part.parts()));
            fields.add(new Field(part.name(), values.getLast().type()));
        }
        return Value.ofChildren(Type.struct(fields), values);
    }

    private void note(OutputFile file, long bytes, FileMetaData footer, int footerBytes) {
        FileSummary summary =
                FileSummary.of(StoredFile.immutable(((WrittenFiles.NewFile) file).path, bytes), footer, footerBytes);
        synchronized (finished) {
            finished.add(new Finished(requireNonNull(keys.remove(file)), summary));
        }
    }

    CopyTarget.Partition open(List<Value> key) {
        return target.open(key);
    }

    CopyTarget target() {
        return target;
    }

    /** Waits until all have arrived. */
    List<Finished> finish() {
        if (!finished.isEmpty()) {
            target.finish(
                    finished.stream().mapToLong(file -> file.summary().rows()).sum());
        }
        return finished;
    }

    @Override
    public void close() {
        target.close();
    }
}
