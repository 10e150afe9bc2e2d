package dev.sluice.parquet.read;

import dev.sluice.error.SluiceException;
import dev.sluice.function.Coercion;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a query's columns in each file, and refuses a file that would give other values than it holds. */
final class ColumnMatcher {
    static final int NOT_A_KEY = -1;

    private static final String WAY_OUT =
            ". Read the files in separate queries, or filter one kind out; union_by_name is not supported";

    private final List<TableColumn> wanted;
    private final List<String> keyNames;
    private final Footer sample;
    private final boolean wantsAll;

    /** {@code wantsAll} makes it an error for a file to have columns that the sample lacks. */
    ColumnMatcher(List<TableColumn> wanted, List<Field> keys, Footer sample, boolean wantsAll) {
        this.wanted = wanted;
        this.keyNames = keys.stream().map(Field::name).toList();
        this.sample = sample;
        this.wantsAll = wantsAll;
    }

    List<TableColumn> wanted() {
        return wanted;
    }

    /** Which of a file's partition values a wanted column is, or {@link #NOT_A_KEY}. */
    int keyIndex(int column) {
        return wanted.get(column).partitionKey()
                ? keyNames.indexOf(wanted.get(column).name())
                : NOT_A_KEY;
    }

    /** For each wanted column its counterpart in the file; null for partition keys. */
    @Nullable
    FileColumn[] match(Footer footer) {
        Map<String, FileColumn> unused = new LinkedHashMap<>();
        footer.columns().forEach(column -> unused.put(column.name().toLowerCase(Locale.ROOT), column));
        @Nullable FileColumn[] matched = new FileColumn[wanted.size()];
        for (int i = 0; i < matched.length; i++) {
            if (!wanted.get(i).partitionKey()) {
                matched[i] = checked(
                        wanted.get(i), unused.remove(wanted.get(i).name().toLowerCase(Locale.ROOT)), footer);
            }
        }
        keyNames.forEach(key -> unused.remove(key.toLowerCase(Locale.ROOT)));
        if (wantsAll && !unused.isEmpty()) {
            throw missing(unused.values().iterator().next().name(), sample, footer);
        }
        return matched;
    }

    private FileColumn checked(TableColumn column, @Nullable FileColumn found, Footer footer) {
        if (found == null) {
            throw missing(column.name(), footer, sample);
        }
        if (found.format() == null || !Coercion.isLossless(found.format().type(), column.type())) {
            throw SluiceException.data("Column \"" + column.name() + "\" is " + found.storedAs() + " in "
                    + footer.file().path() + ", which does not fit the " + column.type() + " that it is in "
                    + sample.file().path() + WAY_OUT);
        }
        return found;
    }

    private static SluiceException missing(String column, Footer without, Footer with) {
        return SluiceException.data(without.file().path() + " lacks the column \"" + column + "\" that "
                + with.file().path() + " has" + WAY_OUT);
    }
}
