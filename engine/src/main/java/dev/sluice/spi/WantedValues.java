package dev.sluice.spi;

import dev.sluice.type.Ordering;
import dev.sluice.type.Value;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a filter asks of one column by itself, for a connector that can pass that on to a catalog. No row passes whose
 * value is NULL, outside the bounds, or not listed. Each part is null where the filter does not say.
 */
public record WantedValues(
        @Nullable Value min, @Nullable Value max, @Nullable List<Value> listed) {
    public static final WantedValues ANY = new WantedValues(null, null, null);

    /** For values that are not NULL. */
    public static WantedValues oneOf(List<Value> values) {
        return new WantedValues(
                Collections.min(values, Ordering::compare), Collections.max(values, Ordering::compare), values);
    }

    /** Rules out no more than both do. */
    public WantedValues and(WantedValues other) {
        return new WantedValues(
                min == null || (other.min != null && Ordering.compare(other.min, min) > 0) ? other.min : min,
                max == null || (other.max != null && Ordering.compare(other.max, max) < 0) ? other.max : max,
                listed == null ? other.listed : listed);
    }
}
