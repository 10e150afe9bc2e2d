package dev.sluice.exec.sort;

import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.type.Ordering;
import dev.sluice.type.Value;
import java.util.List;

/** A column to order by, given by its index. */
public record SortColumn(int column, boolean descending, boolean nullsFirst) {
    /** A plan's keys, for batches of this layout. */
    public static List<SortColumn> of(List<Plan.SortKey> keys, List<Symbol> layout) {
        return keys.stream()
                .map(key -> new SortColumn(Symbol.indexIn(layout, key.column()), key.descending(), key.nullsFirst()))
                .toList();
    }

    /** Negative if the left value comes first. */
    int compare(Value left, Value right) {
        int order = Ordering.compare(left, right);
        boolean reversed = (left.isNull() || right.isNull()) ? nullsFirst : descending;
        return reversed ? -order : order;
    }
}
