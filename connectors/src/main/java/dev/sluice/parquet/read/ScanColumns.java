package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.TableColumn;
import java.util.List;

/** A scan's columns, and where each file has them. */
interface ScanColumns {
    int size();

    TableColumn column(int place);

    /** Which of a file's partition values a wanted partition key is. */
    int keyIndex(int place);

    /** What is known of a column without opening the file. */
    ColumnBounds boundsBeforeOpening(int place, DataFile file);

    /** One source for each wanted column. */
    List<ColumnSource> match(Footer footer);
}
