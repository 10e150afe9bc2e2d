package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.error.SluiceException;
import dev.sluice.function.NestedTypes;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Field;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a query's columns in each file, and refuses a file that would give other values than it holds. */
final class ColumnMatcher implements ScanColumns {
    private static final String WAY_OUT = ". Set union_by_name = true, or filter one kind of file out";

    private final List<DatasetColumn> wanted;
    private final List<String> keyNames;
    private final Footer sample;
    private final Widening widening;
    private final boolean wantsAll;

    /** {@code wantsAll} makes it an error for a file to have columns that the sample lacks. */
    ColumnMatcher(List<DatasetColumn> wanted, List<Field> keys, Footer sample, Widening widening, boolean wantsAll) {
        this.wanted = wanted;
        this.keyNames = keys.stream().map(Field::name).toList();
        this.sample = sample;
        this.widening = widening;
        this.wantsAll = wantsAll;
    }

    @Override
    public int size() {
        return wanted.size();
    }

    @Override
    public TableColumn column(int place) {
        return wanted.get(place).column();
    }

    @Override
    public int keyIndex(int place) {
        return keyNames.indexOf(column(place).name());
    }

    @Override
    public ColumnBounds boundsBeforeOpening(int place, DataFile file) {
        return FileBounds.ofUnstored(unstored(place, file));
    }

    /** The source of a column that is known without opening the file; null for others. */
    private @Nullable ColumnSource unstored(int place, DataFile file) {
        Function<DataFile, ColumnSource> source = wanted.get(place).unstored();
        return source == null ? null : source.apply(file);
    }

    @Override
    public List<ColumnSource> match(Footer footer) {
        Map<String, FileColumn> byName = new LinkedHashMap<>();
        footer.columns().forEach(column -> byName.put(FileColumn.key(column.name()), column));
        List<ColumnSource> sources = new ArrayList<>();
        for (DatasetColumn column : wanted) {
            ColumnSource unstored = unstored(sources.size(), footer.file());
            sources.add(
                    unstored != null
                            ? unstored
                            : stored(
                                    column,
                                    byName.get(
                                            FileColumn.key(column.storedPath().getFirst())),
                                    footer));
        }
        if (wantsAll) {
            sample.columns().forEach(column -> byName.remove(FileColumn.key(column.name())));
            keyNames.forEach(key -> byName.remove(FileColumn.key(key)));
            if (!byName.isEmpty()) {
                throw missing(byName.values().iterator().next().name(), sample, footer);
            }
        }
        return sources;
    }

    private ColumnSource stored(DatasetColumn wantedColumn, @Nullable FileColumn found, Footer footer) {
        TableColumn column = wantedColumn.column();
        List<String> path = wantedColumn.storedPath();
        if (found == null) {
            return absent(column, footer);
        }
        Shape shape = found.shape();
        if (shape == null) {
            throw SluiceException.data(found.refusal(footer.file()));
        }
        for (String name : path.subList(1, path.size())) {
            if (shape.type().id() == TypeId.NULL) {
                break;
            }
            if (!(shape instanceof Shape.Struct struct)) {
                throw misfit(column, "within " + found.storedAs(), footer);
            }
            int place = NestedTypes.indexOf(struct.type().fields(), name);
            if (place < 0) {
                return absent(column, footer);
            }
            shape = struct.fields().get(place);
        }
        if (shape.type().id() == TypeId.NULL) {
            return new ColumnSource.Constant(Value.ofNull(column.type()));
        }
        Shape adapted = widening.adapt(shape, column.type());
        if (adapted == null) {
            throw misfit(column, shape.type().toString(), footer);
        }
        return new ColumnSource.Stored(adapted, path.size() > 1);
    }

    private ColumnSource absent(TableColumn column, Footer footer) {
        if (widening == Widening.STRICT) {
            throw missing(column.name(), footer, sample);
        }
        return new ColumnSource.Constant(Value.ofNull(column.type()));
    }

    private SluiceException misfit(TableColumn column, String storedAs, Footer footer) {
        return SluiceException.data("Column \"" + column.name() + "\" is " + storedAs + " in "
                + footer.file().path() + ", which does not fit the " + column.type() + " that it is in "
                + (widening == Widening.STRICT
                        ? sample.file().path() + WAY_OUT
                        : "the other files. Read the files in separate queries, and cast"));
    }

    private static SluiceException missing(String column, Footer without, Footer with) {
        return SluiceException.data(without.file().path() + " lacks the column \"" + column + "\" that "
                + with.file().path() + " has" + WAY_OUT);
    }
}
