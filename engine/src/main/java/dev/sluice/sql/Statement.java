package dev.sluice.sql;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement as written. Names of options and settings are in lower case, and a bare word as a value is a string. */
public sealed interface Statement {
    /** A query whose rows go to the caller. */
    record Select(Query query) implements Statement {}

    /** {@code COPY ... TO}. An option has no value when it stands alone, and several when it is a list. */
    record Copy(Query query, Expression destination, Map<String, List<Expression>> options) implements Statement {}

    /** {@code CREATE VIEW}. */
    record CreateView(Query.Definition view, boolean orReplace, boolean ifNotExists) implements Statement {}

    /** {@code DROP VIEW}. */
    record DropView(String name, boolean ifExists) implements Statement {}

    /** {@code CREATE SECRET}. The name is empty when none is given. */
    record CreateSecret(String name, boolean orReplace, boolean ifNotExists, Map<String, List<Expression>> options)
            implements Statement {
        @Override
        public String toString() {
            return "CREATE SECRET " + name;
        }
    }

    /** SET or PRAGMA; without a value, RESET. */
    record Setting(String name, @Nullable Expression value) implements Statement {}

    /** INSTALL or LOAD. */
    record Extension(String name) implements Statement {}

    /** EXPLAIN of a {@link Select} or a {@link Copy}. */
    record Explain(Statement statement) implements Statement {}

    /** ASSERT, with a query whose one value is the condition. */
    record Assert(Query query, @Nullable String message) implements Statement {}
}
