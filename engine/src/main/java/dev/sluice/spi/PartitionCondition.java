package dev.sluice.spi;

import dev.sluice.type.Value;
import java.util.List;

/** The condition of a COPY's REPLACE_WHERE. It may be asked from any thread. */
public interface PartitionCondition {
    /**
     * Takes values of the first partition columns, in PARTITION_BY's order. With all of them, tells whether the condition
     * is true; with fewer, whether it could be.
     */
    boolean mayHold(List<Value> leadingValues);
}
