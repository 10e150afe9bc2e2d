package dev.sluice.exec.sort;

import dev.sluice.type.Ordering;
import dev.sluice.type.Value;

/** A column to order by, given by its index. */
public record SortColumn(int column, boolean descending, boolean nullsFirst) {
    /** Negative if the left value comes first. */
    int compare(Value left, Value right) {
        int order = Ordering.compare(left, right);
        boolean reversed = (left.isNull() || right.isNull()) ? nullsFirst : descending;
        return reversed ? -order : order;
    }
}
