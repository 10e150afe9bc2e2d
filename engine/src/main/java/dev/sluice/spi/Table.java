package dev.sluice.spi;

import java.util.List;

/** Something to read rows from, at one version. */
public interface Table {
    /** How plans name it, such as the function and its path. */
    String description();

    List<TableColumn> columns();

    /** Finds what has to be read, but reads no rows until the scan is started. */
    Scan scan(ScanRequest request, Resources resources);
}
