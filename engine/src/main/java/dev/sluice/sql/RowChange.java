package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A DELETE, UPDATE or MERGE as written. */
public sealed interface RowChange extends Statement {
    Target target();

    /** The table to change, with the name that the statement knows it by and the WITH queries in front of the statement. */
    record Target(List<Query.Definition> with, Relation.Named table, String alias) {}

    /** {@code DELETE}, or {@code TRUNCATE}. */
    record Delete(
            Target target,
            @Nullable Relation using,
            @Nullable Expression where) implements RowChange {}

    /** {@code UPDATE}. */
    record Update(
            Target target,
            List<Assignment> assignments,
            @Nullable Relation from,
            @Nullable Expression where) implements RowChange {}

    /** A column's new value, which is empty for DEFAULT. */
    record Assignment(String column, Optional<Expression> value, SqlPosition position) {}

    /** {@code MERGE INTO}, with either {@code on} or {@code using}. */
    record Merge(Target target, Relation source, @Nullable Expression on, List<String> using, List<When> clauses)
            implements RowChange {}

    /** A clause of MERGE. The first one that fits a row takes it. */
    record When(Match match, @Nullable Expression condition, Action action, SqlPosition position) {}

    /** Which rows a clause is for. */
    enum Match {
        MATCHED,
        NOT_MATCHED,
        NOT_MATCHED_BY_SOURCE;

        @Override
        public String toString() {
            return "WHEN " + name().replace('_', ' ');
        }
    }

    /** What a clause does. */
    sealed interface Action {}

    /** {@code UPDATE SET}. */
    record Assign(List<Assignment> assignments) implements Action {}

    /** {@code INSERT ... VALUES}, with columns and a row as in {@link Statement.Insert}. */
    record Add(List<String> columns, List<Optional<Expression>> row) implements Action {}

    /** An INSERT or UPDATE that takes all columns of the source. */
    record TakeSource(boolean inserts, boolean byName) implements Action {}

    /** {@code DELETE}. */
    record Remove() implements Action {}

    /** {@code DO NOTHING}. */
    record Skip() implements Action {}

    /** {@code ERROR}. */
    record Fail(@Nullable Expression message) implements Action {}
}
