package dev.sluice.dataset;

import dev.sluice.error.SluiceException;
import dev.sluice.type.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How {@code key=value} folders become columns.
 *
 * @param enabled {@code hive_partitioning}; null to go by the paths
 * @param types {@code hive_types}, by key
 * @param autocast {@code hive_types_autocast}; without it, keys with no declared type are text
 */
public record HiveOptions(@Nullable Boolean enabled, Map<String, Type> types, boolean autocast) {
    public static final HiveOptions DETECT = new HiveOptions(null, Map.of(), true);
    public static final HiveOptions OFF = new HiveOptions(false, Map.of(), true);

    public HiveOptions {
        if (Boolean.FALSE.equals(enabled) && !types.isEmpty()) {
            throw SluiceException.usage("hive_types conflicts with hive_partitioning = false; remove one of them");
        }
    }

    boolean isOff() {
        return Boolean.FALSE.equals(enabled);
    }
}
