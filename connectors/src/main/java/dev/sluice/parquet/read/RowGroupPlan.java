package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.vector.Batch;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row group that has to be read.
 *
 * @param chunks one for each of the scan's columns; null for a partition key
 */
record RowGroupPlan(DataFile file, int index, long rows, List<@Nullable Chunk> chunks) {
    int batchRows() {
        return Batch.rowsFor(
                chunks.stream()
                        .filter(Objects::nonNull)
                        .mapToLong(Chunk::uncompressedBytes)
                        .sum(),
                rows);
    }
}
