package dev.sluice.parquet.read;

import dev.sluice.spi.Resources;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** How many workers a scan can afford: each holds stored bytes and a page of every column, and none of that can spill. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
final class ReaderBudget {
    private static final int BUDGET_SHARE = 4;

    /** Two segments, or one large page. */
    private static final long MAX_HELD_BYTES = 8 << 20;

    private ReaderBudget() {}

    /** Judged by the sample's first row group. */
    static int workers(Footer sample, @Nullable FileColumn[] columns, Resources resources) {
        long bytes = 1;
        for (RowGroup group :
                sample.metadata().getRow_groups().stream().limit(1).toList()) {
            for (FileColumn column : columns) {
                ColumnMetaData chunk = column == null
                        ? null
                        : group.getColumns().get(column.chunkIndex()).getMeta_data();
                if (chunk != null) {
                    bytes += Math.clamp(chunk.getTotal_compressed_size(), 0, MAX_HELD_BYTES)
                            + Math.clamp(chunk.getTotal_uncompressed_size(), 0, MAX_HELD_BYTES);
                }
            }
        }
        return Math.clamp(resources.memory().limit() / BUDGET_SHARE / bytes, 1, resources.threads());
    }
}
