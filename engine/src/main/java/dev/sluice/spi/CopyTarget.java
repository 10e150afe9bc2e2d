package dev.sluice.spi;

import java.util.List;

/**
 * Where the rows of a COPY go. The engine splits rows by partition, buffers them and keeps their order; the target turns
 * runs of rows into bytes.
 */
public interface CopyTarget extends AutoCloseable {
    /** How plans name it. */
    String description();

    /** Indexes into {@link CopyCall#columns()}; empty when the output is not partitioned. */
    List<Integer> partitionColumns();

    /** Called once, after every partition is finished. It refuses zero rows unless the COPY allows them. */
    void finish(long rows);

    /** Frees memory and, unless it was finished, abandons what was written. */
    @Override
    void close();
}
