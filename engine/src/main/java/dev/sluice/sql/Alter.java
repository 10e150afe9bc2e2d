package dev.sluice.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER TABLE} or {@code ALTER VIEW} as written. A path is a column's name and then those of fields within it.
 *
 * @param view whether it says VIEW
 */
public record Alter(Relation.Named table, boolean view, boolean ifExists, Alter.Action action) implements Statement {
    /** What is to change. */
    public sealed interface Action {}

    /** {@code RENAME TO}. */
    public record Rename(String name) implements Action {}

    /** {@code ADD COLUMN}. The path is that of the struct which gets a field, or empty. */
    public record AddColumn(List<String> path, Statement.ColumnDefinition column, boolean ifNotExists)
            implements Action {}

    /** {@code DROP COLUMN}. */
    public record DropColumn(List<String> path, boolean ifExists) implements Action {}

    /** {@code RENAME COLUMN}. */
    public record RenameColumn(List<String> path, String name) implements Action {}

    /** {@code SET DATA TYPE}. */
    public record SetType(
            String column, TypeName type, @Nullable Expression using) implements Action {}

    /** {@code SET NOT NULL} or {@code DROP NOT NULL}. */
    public record SetNotNull(String column, boolean notNull) implements Action {}

    /** {@code SET DEFAULT} or, without a value, {@code DROP DEFAULT}. */
    public record SetDefault(String column, @Nullable Fragment value) implements Action {}

    /** {@code SET PARTITIONED BY} or, without keys, its RESET. */
    public record SetPartitioning(List<Expression> keys) implements Action {}

    /** {@code SET SORTED BY} or, without keys, its RESET. */
    public record SetSortOrder(List<SortKey> keys) implements Action {}

    /** {@code SET (name = value, ...)}, or the {@code WITH} of CREATE TABLE. */
    public record SetOptions(List<Option> options) implements Action {}

    /** An option of a table, named in lower case. */
    public record Option(String name, Expression value) {}

    /** A key of SORTED BY, with the text of its expression. */
    public record SortKey(Query.Order order, String text) {}
}
