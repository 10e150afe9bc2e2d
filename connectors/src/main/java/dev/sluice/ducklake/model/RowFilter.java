package dev.sluice.ducklake.model;

import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.type.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scan's filter, in terms of a table's columns. {@code columns} has those that it can ask about, by their places in the scan. */
public record RowFilter(BoundsFilter bounds, Map<Integer, LakeColumn> columns) {
    public static final RowFilter ALL = new RowFilter(BoundsFilter.ALL, Map.of());

    public boolean mayMatch(Map<Long, LeafSummary> summaries) {
        return bounds.mayMatch(place -> {
            LakeColumn column = columns.get(place);
            return column == null ? ColumnBounds.UNKNOWN : boundsOf(summaries.get(column.id()), column.type());
        });
    }

    /** Bounds that were taken before the column was widened are not used. */
    public static ColumnBounds boundsOf(@Nullable LeafSummary summary, Type type) {
        return summary == null
                        || (summary.min() != null && !summary.min().type().equals(type))
                ? ColumnBounds.UNKNOWN
                : summary.asBounds();
    }
}
