package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.ColumnStatistics;
import dev.sluice.spi.Resources;
import dev.sluice.spi.TableColumn;
import dev.sluice.store.Store;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** What a catalog records of a file, from its footer. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
public record FileSummary(StoredFile file, long rows, int rowGroups, long footerBytes, List<Part> columns) {
    /**
     * A column or a part of one.
     *
     * @param parts as in {@link NumberedField}
     * @param values null unless it is a leaf
     */
    public record Part(
            String name,
            Type type,
            List<Part> parts,
            @Nullable LeafSummary values) {}

    public static FileSummary read(StoredFile file, Store store, Resources resources) {
        Footer footer = footerOf(file, store, resources);
        return of(file, footer.metadata(), footer.length() - FooterReader.TRAILER_BYTES);
    }

    private static Footer footerOf(StoredFile file, Store store, Resources resources) {
        return new FooterReader(store, false, resources.memory().limit())
                .read(new DataFile(file.path(), file, List.of()), FooterReader.FIRST_GUESS_BYTES);
    }

    /** Guesses about the columns, by name, of a table with so many rows that this file is a sample of. */
    public static Function<TableColumn, ColumnStatistics> guess(
            StoredFile file, double rows, Store store, Resources resources) {
        List<Footer> footers = List.of(footerOf(file, store, resources));
        return column -> FooterSample.ofStored(footers, column, rows);
    }

    public static FileSummary of(StoredFile file, FileMetaData metadata, long footerBytes) {
        DataFile named = new DataFile(file.path(), file, List.of());
        List<Part> columns = new ArrayList<>();
        for (FileColumn column : new FileSchema(named, metadata.getSchema(), false).columns()) {
            if (column.shape() == null) {
                throw SluiceException.data(column.refusal(named));
            }
            columns.add(part(column.name(), column.shape(), metadata));
        }
        long rows = metadata.getRow_groups().stream()
                .mapToLong(RowGroup::getNum_rows)
                .sum();
        return new FileSummary(file, rows, metadata.getRow_groupsSize(), footerBytes, columns);
    }

    private static Part part(String name, Shape shape, FileMetaData metadata) {
        if (shape instanceof Shape.Leaf leaf) {
            LeafSummary all = LeafSummary.empty(leaf.type());
            for (RowGroup group : metadata.getRow_groups()) {
                all = all.plus(chunk(
                        metadata, leaf, group.getColumns().get(leaf.chunk()).getMeta_data()));
            }
            return new Part(name, shape.type(), List.of(), all);
        }
        if (shape instanceof Shape.Repeated list) {
            Part element = part("element", list.element(), metadata);
            return new Part(
                    name, shape.type(), shape.type().id() == TypeId.MAP ? element.parts() : List.of(element), null);
        }
        List<Part> fields = new ArrayList<>();
        for (Shape field : ((Shape.Struct) shape).fields()) {
            fields.add(part(shape.type().fields().get(fields.size()).name(), field, metadata));
        }
        return new Part(name, shape.type(), fields, null);
    }

    private static LeafSummary chunk(FileMetaData metadata, Shape.Leaf leaf, @Nullable ColumnMetaData chunk) {
        if (chunk == null) {
            return LeafSummary.UNKNOWN;
        }
        Statistics stored = chunk.isSetStatistics() ? chunk.getStatistics() : new Statistics();
        long nulls = !leaf.format().optional() ? 0 : stored.isSetNull_count() ? stored.getNull_count() : -1;
        long values = nulls < 0 ? -1 : chunk.getNum_values() - nulls;
        boolean knowsNaN = leaf.type().isFloatingPoint() && (values == 0 || stored.isSetNan_count());
        Boolean hasNaN = knowsNaN ? stored.getNan_count() > 0 : null;
        // The count is set only to learn the bounds that leave NaN out.
        ColumnBounds bounds = ChunkStatistics.boundsOf(
                metadata,
                leaf.chunk(),
                leaf.type().isFloatingPoint() ? stored.deepCopy().setNan_count(0) : stored,
                chunk.getNum_values(),
                leaf.format());
        boolean exact = values == 0
                || leaf.type().layout() != Layout.BYTES
                || (stored.isIs_min_value_exact() && stored.isIs_max_value_exact());
        return new LeafSummary(
                chunk.getTotal_compressed_size(),
                values,
                nulls,
                bounds.min(),
                bounds.max(),
                values == 0 || bounds.min() != null,
                exact,
                hasNaN);
    }
}
