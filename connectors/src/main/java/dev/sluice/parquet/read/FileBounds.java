package dev.sluice.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** What a footer says about the columns of a scan, and what more the scan's filter would like to know. */
@SuppressWarnings("NullAway") // Thrift calls every field nullable, though it refuses input that lacks a required one.
record FileBounds(Footer footer, List<ColumnSource> sources, ScanColumns matcher, BoundsFilter filter) {
    /** Stands in for an index that has not been read. */
    interface Guess {
        /**
         * What the index might say of a column.
         *
         * @param atBest whether to rule out all that the index could, or else nothing
         * @param onUse to be run when the filter makes use of the index
         */
        ColumnBounds boundsOf(int column, boolean atBest, Runnable onUse);
    }

    static ColumnBounds ofUnstored(@Nullable ColumnSource source) {
        return source instanceof ColumnSource.Constant(Value value) ? ColumnBounds.of(value) : ColumnBounds.UNKNOWN;
    }

    IntFunction<ColumnBounds> ofRowGroup(int index, long firstRow) {
        Map<Integer, ColumnBounds> decoded = new HashMap<>();
        return place -> decoded.computeIfAbsent(place, column -> {
            if (sources.get(column) instanceof ColumnSource.RowNumber) {
                return ofRowNumbers(
                        firstRow,
                        firstRow + footer.metadata().getRow_groups().get(index).getNum_rows());
            }
            Shape.Leaf leaf = leaf(column);
            if (leaf == null) {
                return ofUnstored(sources.get(column));
            }
            ColumnMetaData chunk = footer.chunk(index, leaf);
            return ofStatistics(column, chunk.getStatistics(), chunk.getNum_values());
        });
    }

    static ColumnBounds ofRowNumbers(long start, long end) {
        return new ColumnBounds(Value.ofWord(Type.BIGINT, start), Value.ofWord(Type.BIGINT, end - 1), false, true);
    }

    /** For a chunk or a page of a column that has a {@link #leaf}. */
    ColumnBounds ofStatistics(int column, @Nullable Statistics statistics, long entries) {
        Shape.Leaf leaf = requireNonNull(leaf(column));
        ColumnBounds stored =
                ChunkStatistics.boundsOf(footer.metadata(), leaf.chunk(), statistics, entries, leaf.format());
        // Some writers leave the rows whose struct is NULL out of its fields' counts.
        boolean mayHaveNulls = stored.mayHaveNulls()
                || (((ColumnSource.Stored) sources.get(column)).isField()
                        && leaf.format().optional());
        // A file of a narrower type is rare, and its bounds may not survive the cast that its values do.
        return isWidened(column)
                ? new ColumnBounds(null, null, mayHaveNulls, stored.mayHaveValues())
                : new ColumnBounds(stored.min(), stored.max(), mayHaveNulls, stored.mayHaveValues());
    }

    /** Null unless the column is stored, and not nested. */
    Shape.@Nullable Leaf leaf(int column) {
        return sources.get(column) instanceof ColumnSource.Stored stored && stored.shape() instanceof Shape.Leaf leaf
                ? leaf
                : null;
    }

    boolean isWidened(int column) {
        return !requireNonNull(leaf(column))
                .type()
                .equals(matcher.column(column).type());
    }

    /** Whether the filter looks at any column. */
    boolean isFiltered() {
        Set<Integer> asked = new HashSet<>();
        filter.mayMatch(column -> {
            asked.add(column);
            return ColumnBounds.UNKNOWN;
        });
        return !asked.isEmpty();
    }

    /**
     * The columns whose indexes could together rule rows out; none if they could not even at best. The filter stops
     * at the first branch of an OR that may hold, so it is asked again with that branch ruled out.
     */
    Set<Integer> decisiveColumns(Guess guess) {
        Set<Integer> used = new TreeSet<>();
        while (true) {
            Set<Integer> atBest = Set.copyOf(used);
            if (!filter.mayMatch(column -> guess.boundsOf(column, atBest.contains(column), () -> used.add(column)))) {
                return used;
            }
            if (used.size() == atBest.size()) {
                return Set.of();
            }
        }
    }
}
