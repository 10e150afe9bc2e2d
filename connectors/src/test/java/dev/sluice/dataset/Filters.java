package dev.sluice.dataset;

import dev.sluice.function.Casts;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.function.Predicate;

final class Filters {
    private Filters() {}

    /** Keeps the partitions in which this key's value, as text, passes the test. NULL is {@code <null>}. */
    static PartitionFilter where(String key, Predicate<String> test) {
        return (keys, partitions) -> {
            int place = keys.stream().map(Field::name).toList().indexOf(key);
            return partitions.stream()
                    .map(values -> place < 0 || test.test(text(values.get(place))))
                    .toList();
        };
    }

    static String text(Value value) {
        return value.isNull() ? "<null>" : Casts.text(value);
    }
}
