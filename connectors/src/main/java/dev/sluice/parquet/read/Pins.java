package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.dataset.Dataset;
import dev.sluice.dataset.FileOptions;
import dev.sluice.dataset.Parallel;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.parquet.decode.StoredForm;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.spi.Resources;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** Hands Parquet files to another program, and takes the files that it wrote. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
public final class Pins {
    private Pins() {}

    /** Checks every footer as a scan would. Empty unless the table is nothing but the rows of Parquet files. */
    public static Optional<PinnedFile.Selection> of(Table table, ScanRequest request) {
        if (!(table instanceof ParquetTable parquet)) {
            return Optional.empty();
        }
        ColumnMatcher matcher = parquet.matcher(request);
        List<DataFile> files = parquet.files(request.partitions());
        List<Optional<PinnedFile>> pins =
                Parallel.map(files, file -> pin(parquet.footerOf(file), parquet, matcher, request));
        List<DataFile> skipped = IntStream.range(0, files.size())
                .filter(i -> pins.get(i).isEmpty())
                .mapToObj(files::get)
                .toList();
        return Optional.of(
                new PinnedFile.Selection(pins.stream().flatMap(Optional::stream).toList(), skipped));
    }

    private static Optional<PinnedFile> pin(
            Footer footer, ParquetTable table, ColumnMatcher matcher, ScanRequest request) {
        List<ColumnSource> sources = matcher.match(footer);
        FileBounds known = new FileBounds(footer, sources, matcher, request.bounds());
        long firstRow = 0;
        int index = 0;
        for (RowGroup group : footer.metadata().getRow_groups()) {
            if (group.getNum_rows() > 0 && request.bounds().mayMatch(known.ofRowGroup(index, firstRow))) {
                List<PinnedFile.Source> columns = new ArrayList<>();
                for (int column : request.columns()) {
                    columns.add(describe(sources.get(columns.size()), table, column, footer));
                }
                return Optional.of(new PinnedFile(footer.file(), columns));
            }
            firstRow += group.getNum_rows();
            index++;
        }
        return Optional.empty();
    }

    private static PinnedFile.Source describe(ColumnSource source, ParquetTable table, int index, Footer footer) {
        if (source instanceof ColumnSource.Constant(Value value)) {
            return table.isStored(index) ? new PinnedFile.Absent() : new PinnedFile.FromPath(value);
        }
        if (source instanceof ColumnSource.RowNumber) {
            return new PinnedFile.Peculiar("the number of a row in its file");
        }
        String key = FileColumn.key(table.columns().get(index).name());
        FileColumn column = footer.columns().stream()
                .filter(each -> FileColumn.key(each.name()).equals(key))
                .findFirst()
                .orElseThrow();
        Field field = new Field(column.name(), column.shape().type());
        Set<String> names = footer.metadata().getSchema().stream()
                .map(SchemaElement::getName)
                .collect(Collectors.toSet());
        if (!names.contains(field.name()) || !hasOnlyNames(field.type(), names)) {
            return new PinnedFile.Peculiar("a name that the file has twice");
        }
        for (Shape.Leaf leaf : column.shape().leaves()) {
            if (leaf.format().form() == StoredForm.FLOAT16 || leaf.format().form() == StoredForm.WIDE_DECIMAL) {
                return new PinnedFile.Peculiar("a FLOAT16, or a DECIMAL of over 38 digits");
            }
        }
        return new PinnedFile.Stored(field, hasHybridCalendar(footer));
    }

    /** Spark always did before 3.1, and says so since. */
    private static boolean hasHybridCalendar(Footer footer) {
        return footer.metadata().isSetKey_value_metadata()
                && footer.metadata().getKey_value_metadata().stream()
                        .anyMatch(entry -> entry.getKey().startsWith("org.apache.spark.legacy")
                                || (entry.getKey().equals("org.apache.spark.version")
                                        && String.valueOf(entry.getValue()).matches("([12]|3\\.0)\\..*")));
    }

    /** A name that is not the file's own was made up to tell two fields apart. */
    private static boolean hasOnlyNames(Type type, Set<String> names) {
        List<Field> parts = type.id() == TypeId.MAP ? type.element().fields() : type.fields();
        return parts.stream()
                .allMatch(part -> (type.id() != TypeId.STRUCT || names.contains(part.name()))
                        && hasOnlyNames(part.type(), names));
    }

    /** What a file's footer says. */
    public static long rowsIn(StoredFile file, Store store, Resources resources) {
        return reader(store, resources)
                .read(plain(file), FooterReader.FIRST_GUESS_BYTES)
                .metadata()
                .getNum_rows();
    }

    /** The rows of one or more files that have the same columns, in this order. */
    public static Table table(List<StoredFile> stored, Store store, Resources resources) {
        List<DataFile> files = stored.stream().map(Pins::plain).toList();
        FooterReader reader = reader(store, resources);
        Footer first = reader.read(files.getFirst(), FooterReader.FIRST_GUESS_BYTES);
        return new ParquetTable(
                FileOptions.of(new TableCall(
                        "read_parquet", List.of(Value.ofText(first.file().path())), Map.of())),
                new Listed(files),
                store,
                new FooterSample(reader, first),
                first.columns().stream()
                        .map(column -> DatasetColumn.stored(column.declare(first.file())))
                        .toList());
    }

    private static FooterReader reader(Store store, Resources resources) {
        return new FooterReader(store, false, resources.memory().limit());
    }

    private static DataFile plain(StoredFile file) {
        return new DataFile(file.path(), file, List.of());
    }

    private record Listed(List<DataFile> all) implements Dataset {
        @Override
        public List<Field> partitionKeys() {
            return List.of();
        }

        @Override
        public DataFile sample() {
            return all.getFirst();
        }

        @Override
        public List<DataFile> files(PartitionFilter filter) {
            return all;
        }

        @Override
        public List<DataFile> listed(PartitionFilter filter) {
            return all;
        }
    }
}
