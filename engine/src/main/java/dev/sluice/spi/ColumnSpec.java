package dev.sluice.spi;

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
        @Nullable String defaultSql) {}
