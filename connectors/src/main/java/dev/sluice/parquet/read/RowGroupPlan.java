package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row group that has to be read.
 *
 * @param chunks one for each of the scan's columns; null for a partition key
 */
record RowGroupPlan(DataFile file, int index, long rows, List<@Nullable Chunk> chunks) {}
