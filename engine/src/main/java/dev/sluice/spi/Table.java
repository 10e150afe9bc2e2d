package dev.sluice.spi;

import java.util.List;

/** Something to read rows from, at one version. */
public interface Table {
    /** How plans name it, such as the function and its path. */
    String description();

    List<TableColumn> columns();

    /** Hears that the query says {@code *} for it, and so counts on {@link #columns()} being all there are. */
    default void noteStar() {}

    /** Finds what has to be read, but reads no rows until the scan is started. */
    Scan scan(ScanRequest request, Resources resources);
}
