package dev.sluice.parquet.write;

import dev.sluice.store.OutputFile;
import org.apache.parquet.format.FileMetaData;

/** Hears of each file as it is finished, on any thread. */
public interface FooterListener {
    /** Unlike the file's own, this footer keeps the bounds of chunks that hold NaN, and marks them by a {@code nan_count} above 0. */
    void finished(OutputFile file, long fileBytes, FileMetaData footer, int footerBytes);
}
