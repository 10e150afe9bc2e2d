package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.error.SluiceException;
import java.util.List;
import org.apache.parquet.format.FileMetaData;

/**
 * A file's metadata.
 *
 * @param dataEnd where the pages end and the metadata starts
 * @param tail the last bytes of the file, which came with the footer and may hold pages too
 */
@SuppressWarnings("ArrayRecordComponent") // Nobody changes the tail.
record Footer(DataFile file, FileMetaData metadata, List<FileColumn> columns, long dataEnd, byte[] tail) {
    long tailStart() {
        return file.stored().size() - tail.length;
    }

    /** The bytes from the end of the pages to the end of the file. */
    long length() {
        return file.stored().size() - dataEnd;
    }

    static SluiceException damaged(DataFile file, String cause) {
        return SluiceException.data(file.path() + " is not a whole Parquet file: " + cause
                + ". Write it again, or leave it out of the path");
    }
}
