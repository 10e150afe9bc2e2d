package dev.sluice.spi;

import dev.sluice.error.SluiceException;
import java.util.Optional;

/** The engine's way to the outside. Any method may be called from several threads. */
public interface Connector {
    /**
     * Opens what a table function such as {@code read_parquet} names; empty if this connector has no such function.
     *
     * @param hint the partitions that the query seems to want. It only decides where to look for the columns.
     */
    Optional<Table> open(TableCall call, PartitionFilter hint, Resources resources);

    /** Opens {@code FROM 'path'}, whose format goes by the file name. */
    Table openPath(String path, PartitionFilter hint, Resources resources);

    /** Checks a COPY's options and destination. Nothing is written until the target is used. */
    CopyTarget copyTo(CopyCall call, Resources resources);

    void createSecret(SecretCall call);

    /** Opens a database, and makes it first if it is not there. */
    default Database attach(AttachCall call, Resources resources) {
        throw SluiceException.unsupported("ATTACH");
    }
}
