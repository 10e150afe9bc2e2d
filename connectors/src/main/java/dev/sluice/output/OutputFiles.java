package dev.sluice.output;

import dev.sluice.store.OutputFile;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Value;
import java.util.List;
import java.util.function.Consumer;

/** Where the files of one COPY go. It decides their paths and what becomes of them; the writer decides their bytes. */
public interface OutputFiles extends AutoCloseable {
    /** How plans name the destination. */
    String description();

    /** Called as the query starts to run; only the first call counts. A check that fails in the background ends it through {@code stop}. */
    default void start(Consumer<Throwable> stop) {}

    /** Whether a partition may have several files. */
    default boolean isFolder() {
        return false;
    }

    /**
     * Starts the next file for these values of the partition columns, in PARTITION_BY's order; none when the output is not
     * partitioned. It is called from any thread.
     */
    OutputFile create(List<Value> partition);

    /** A folder for another program that computes the rows. It may be asked for once the files are started. */
    default WorkFolder workFolder() {
        throw new IllegalStateException(description() + " has no staging area");
    }

    /** Like {@link #create}, for a whole file in the {@link #workFolder}, which may be deleted afterwards. */
    default void adopt(List<Value> partition, StoredFile file) {
        throw new IllegalStateException(description() + " has no staging area");
    }

    /**
     * Called once, after every file was finished and has arrived. It refuses zero rows unless the COPY allows them. Zero
     * rows without partitions still come with one file, which holds the schema.
     */
    void finish(long rows);

    /** Abandons the files unless {@link #finish} succeeded. The writer has closed every unfinished file by then. */
    @Override
    void close();
}
