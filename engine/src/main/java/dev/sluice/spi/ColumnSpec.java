package dev.sluice.spi;

import dev.sluice.error.SluiceException;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * A column as it is declared. Its default is a value of its type, or the text of an expression such as {@code now()}, or
 * neither.
 */
public record ColumnSpec(
        String name,
        Type type,
        boolean notNull,
        @Nullable Value defaultValue,
        @Nullable String defaultSql) {
    /** The error for a NULL in a column that is NOT NULL. */
    public static SluiceException nullRefused(String column, String table) {
        return SluiceException.data("The column \"" + column + "\" of the table \"" + table
                + "\" is NOT NULL, but a new row has NULL there. Filter such rows out, or use coalesce");
    }
}
