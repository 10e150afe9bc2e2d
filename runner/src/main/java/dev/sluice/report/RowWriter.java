package dev.sluice.report;

import dev.sluice.vector.Batch;
import java.io.IOException;

/** Writes one result in one format. */
interface RowWriter {
    void write(Batch batch) throws IOException;

    void finish() throws IOException;
}
