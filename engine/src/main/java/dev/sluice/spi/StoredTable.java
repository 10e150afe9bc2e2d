package dev.sluice.spi;

import java.util.List;

/** A table that statements can change, as one statement sees it. Changes show only in a table that is opened afterwards. */
public interface StoredTable extends Table {
    /** The first of its {@link #columns()}. The rest are virtual. */
    List<ColumnSpec> declared();

    /** The index of a virtual BIGINT column that tells {@link TableWrite#remove} where a row is. It is never NULL. */
    int locatorColumn();

    /** The index of a virtual BIGINT column that an updated row keeps. */
    int rowIdColumn();

    /**
     * Prepares a write. Nothing is stored until it is used.
     *
     * @param dependsOnRows true for DELETE, UPDATE and MERGE, whose outcome depends on the scans of this same object
     */
    TableWrite write(boolean dependsOnRows, Resources resources);
}
