package dev.sluice.spi;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What ALTER TABLE asks of a table. A path is a column's name and then those of struct fields within it. */
public sealed interface Alteration {
    /** The table stays in its schema. */
    record RenameTable(String name) implements Alteration {}

    /** Adds a column or, if there is a path, a field of that struct. Earlier rows get its default value. */
    record AddColumn(List<String> path, ColumnSpec column) implements Alteration {}

    /** Drops a column or a field. */
    record DropColumn(List<String> path) implements Alteration {}

    /** Renames a column or a field. */
    record RenameColumn(List<String> path, String name) implements Alteration {}

    /** A table may refuse a type that does not hold all values of the old one. */
    record SetType(String column, Type type) implements Alteration {}

    /** The engine has checked that the rows meet it. */
    record SetNotNull(String column, boolean notNull) implements Alteration {}

    /** As in {@link ColumnSpec}. */
    record SetDefault(
            String column, @Nullable Value value, @Nullable String sql) implements Alteration {}

    /** For later rows. No keys reset it. */
    record SetPartitioning(List<PartitionKey> keys) implements Alteration {}

    /** {@code transform} is in lower case: {@code identity}, a function's name, or one with a number as in {@code bucket(8)}. */
    record PartitionKey(String transform, String column) {}

    /** For later rows. No keys reset it. The engine has checked that they bind. */
    record SetSortOrder(List<SortTerm> keys) implements Alteration {}

    /** Values as text, by names in lower case. */
    record SetOptions(Map<String, String> options) implements Alteration {}
}
