package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What stands after OVER, or in the WINDOW clause, as written.
 *
 * @param base the named window that it builds on
 */
public record Window(
        @Nullable String base,
        List<Expression> partition,
        List<Query.Order> order,
        @Nullable Extent extent,
        SqlPosition position) {
    /** A frame. Its keywords are in upper case, such as {@code ROWS} and {@code NO OTHERS}. */
    public record Extent(String unit, Edge start, Edge end, String exclusion) {}

    /** {@code PRECEDING}, {@code FOLLOWING} or {@code CURRENT ROW}; the first two are unbounded without an offset. */
    public record Edge(String side, @Nullable Expression offset) {
        public static final Edge CURRENT_ROW = new Edge("CURRENT ROW", null);
    }

    /** What a call may have beside its arguments, DISTINCT and FILTER. */
    public record Options(
            List<Query.Order> order,
            boolean ignoreNulls,
            @Nullable Window over) {
        public static final Options NONE = new Options(List.of(), false, null);

        public boolean isEmpty() {
            return order.isEmpty() && !ignoreNulls && over == null;
        }

        Stream<Expression> expressions() {
            Stream<Expression> keys = order.stream().map(Query.Order::expression);
            return over == null ? keys : Stream.concat(keys, over.expressions());
        }
    }

    /**
     * The clauses of a SELECT that have to do with windows.
     *
     * @param named the WINDOW clause, by name in lower case
     */
    public record Clauses(
            List<Expression> distinctOn,
            Map<String, Window> named,
            @Nullable Expression qualify) {
        public static final Clauses NONE = new Clauses(List.of(), Map.of(), null);
    }

    private Stream<Expression> expressions() {
        List<Expression> all = new ArrayList<>(partition);
        order.forEach(key -> all.add(key.expression()));
        for (Edge edge : extent == null ? List.<Edge>of() : List.of(extent.start, extent.end)) {
            if (edge.offset != null) {
                all.add(edge.offset);
            }
        }
        return all.stream();
    }
}
