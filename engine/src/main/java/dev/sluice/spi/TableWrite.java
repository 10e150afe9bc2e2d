package dev.sluice.spi;

import dev.sluice.function.ScalarFunction;
import dev.sluice.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement's changes to a table's rows. An update removes a row and adds it again under the same row id. */
public interface TableWrite extends AutoCloseable {
    /**
     * What a row for {@link #target} starts with: the declared columns, then the row id, which is NULL in a new row. For a
     * {@link RowMover} there may be more. The values of the {@link #keys} follow them.
     */
    List<Field> columns();

    /** A function of one of the {@link #columns}, or without a function the column itself. */
    record Key(int column, @Nullable ScalarFunction function) {}

    List<Key> keys();

    /** The order in which the target wants its rows, if any. */
    List<SortTerm> order();

    /** Takes the rows to add, and refuses NULL where it is not allowed. A DELETE need not use it. */
    CopyTarget target();

    /**
     * Removes rows by their locators. Any thread may call it.
     *
     * @param first gets, for each, whether this write had not removed it before
     */
    void remove(long[] locators, int count, boolean[] first);

    /** Makes the changes part of the transaction, after the target is finished. A dry run never calls it. */
    void apply();

    /** Abandons the changes unless they were applied, and closes the target. */
    @Override
    void close();
}
