package dev.sluice.spi;

import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A {@code COPY ... TO} with its options evaluated. Option names are in lower case. An option has no value when it
 * stands alone and several when it is a list in brackets; a bare word is a VARCHAR.
 *
 * @param replaceWhere the one option that is not a constant, and so not among the others
 */
public record CopyCall(
        String destination,
        List<Field> columns,
        Map<String, List<Value>> options,
        @Nullable PartitionCondition replaceWhere) {
    public CopyCall(String destination, List<Field> columns, Map<String, List<Value>> options) {
        this(destination, columns, options, null);
    }
}
