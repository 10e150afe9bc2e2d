package dev.sluice.parquet.read;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.Demand;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.Resources;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** How many workers a scan can afford: each holds stored bytes and a page of every column, and none of that can spill. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
final class ReaderBudget {
    private static final int BUDGET_SHARE = 4;

    /** Two segments, or one large page. */
    private static final long MAX_HELD_BYTES = 8 << 20;

    /** The vectors, ids and levels of one leaf, which are outside the pool. */
    private static final long VECTOR_BYTES = 48 * 1024;

    /** So many fit in the room that any limit leaves beside the pool. */
    private static final int FREE_LEAVES = 1000;

    private static final int USUAL_ROW_GROUP_ROWS = 122_880;
    private static final int USUAL_COMPRESSION = 2;

    private ReaderBudget() {}

    /** Judged by the sample's first row group. */
    static int workers(Footer sample, List<ColumnSource> columns, Resources resources) {
        List<Shape.Leaf> leaves =
                columns.stream().flatMap(column -> column.leaves().stream()).toList();
        long bytes = 1 + (leaves.size() - Math.min(leaves.size(), FREE_LEAVES)) * VECTOR_BYTES;
        if (bytes > resources.memory().limit()) {
            resources.memory().demand().ranOutOf(Demand.Shortage.MEMORY);
            throw new SluiceException(
                    ErrorKind.MEMORY,
                    "Reading " + leaves.size() + " columns and fields of "
                            + sample.file().path()
                            + " at once takes more than the memory limit. Raise --memory, or select fewer");
        }
        for (RowGroup group :
                sample.metadata().getRow_groups().stream().limit(1).toList()) {
            for (Shape.Leaf leaf : leaves) {
                ColumnMetaData chunk = group.getColumns().get(leaf.chunk()).getMeta_data();
                if (chunk != null) {
                    bytes += Math.clamp(chunk.getTotal_compressed_size(), 0, MAX_HELD_BYTES)
                            + Math.clamp(chunk.getTotal_uncompressed_size(), 0, MAX_HELD_BYTES);
                }
            }
        }
        return affordable(bytes, resources);
    }

    /** Without a footer, judged by the stored bytes that a row has in so many columns. */
    static int workers(int columns, double bytesPerRow, Resources resources) {
        long stored = (long) (bytesPerRow * USUAL_ROW_GROUP_ROWS);
        return affordable(1 + Math.min(stored * (1 + USUAL_COMPRESSION), 2 * MAX_HELD_BYTES * columns), resources);
    }

    private static int affordable(long bytesEach, Resources resources) {
        return Math.clamp(resources.memory().limit() / BUDGET_SHARE / bytesEach, 1, resources.threads());
    }
}
