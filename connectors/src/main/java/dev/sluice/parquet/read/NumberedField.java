package dev.sluice.parquet.read;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;

/**
 * A column, or a part of one, of a table whose catalog numbers them.
 *
 * @param absent its value in a file that lacks it
 * @param parts a struct's fields, a list's element, or a map's key and value
 */
public record NumberedField(int id, String name, Type type, Value absent, List<NumberedField> parts) {
    /** One without parts, which is NULL where it is absent. */
    public static NumberedField of(int id, String name, Type type) {
        return new NumberedField(id, name, type, Value.ofNull(type), List.of());
    }
}
