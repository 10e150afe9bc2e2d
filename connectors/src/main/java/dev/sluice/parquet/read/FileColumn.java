package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.parquet.decode.Shape;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Type;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column of one file.
 *
 * @param shape null if it cannot be read
 * @param storedAs its type in words, or that of its part that cannot be read, for messages
 * @param ids the field ids of the file's shapes, by identity
 */
record FileColumn(
        String name,
        @Nullable Shape shape,
        String storedAs,
        @Nullable Integer id,
        Map<Shape, Integer> ids) {
    /** Names match in any letter case. */
    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** As a column of a table. */
    TableColumn declare(DataFile file) {
        return shape != null
                ? new TableColumn(name, shape.type(), false, null)
                : new TableColumn(name, Type.NULL, false, refusal(file));
    }

    String refusal(DataFile file) {
        return "Column \"" + name + "\" of " + file.path() + " has " + storedAs
                + ", which is not supported. Select the other columns by name, or with * EXCLUDE";
    }
}
