package dev.sluice.spi;

import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.List;

/** Decides from partition values alone which folders need not be entered. */
public interface PartitionFilter {
    PartitionFilter ALL =
            (keys, partitions) -> partitions.stream().map(_ -> true).toList();

    /**
     * Tells for each partition whether it may hold wanted rows. {@code keys} can be any of the table's partition keys,
     * such as those above some folder; conditions on other columns count as met.
     */
    List<Boolean> mayMatch(List<Field> keys, List<List<Value>> partitions);
}
