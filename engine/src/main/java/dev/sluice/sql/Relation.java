package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a FROM clause reads. */
public sealed interface Relation {
    SqlPosition position();

    /** A common table expression, a view, a table or a file's path. */
    record Named(String name, SqlPosition position) implements Relation {}

    /** A table function. Its name and those of its options are in lower case. */
    record Function(String name, List<Expression> arguments, Map<String, Expression> options, SqlPosition position)
            implements Relation {}

    /** A query in brackets. */
    record Derived(Query query, SqlPosition position) implements Relation {}

    /** A VALUES list, whose rows are equally long. */
    record Values(List<List<Expression>> rows, SqlPosition position) implements Relation {}

    /** UNION of two or more queries, or EXCEPT or INTERSECT of two. It is all that its query selects from. */
    record SetOperation(SetOperation.Kind kind, boolean all, boolean byName, List<Query> operands, SqlPosition position)
            implements Relation {
        /** The keywords. */
        public enum Kind {
            UNION,
            EXCEPT,
            INTERSECT
        }
    }

    /** A relation under another name. {@code columns} rename its first columns. */
    record Aliased(Relation relation, String alias, List<String> columns, SqlPosition position) implements Relation {}

    /** A join. With no {@code on}, no {@code using} and not {@code natural}, it pairs all rows. */
    record Join(
            Kind kind,
            Relation left,
            Relation right,
            @Nullable Expression on,
            List<String> using,
            boolean natural,
            SqlPosition position)
            implements Relation {
        /** Which sides keep their rows that found no partner. */
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL,
            /** Gives the left rows that have a partner. */
            SEMI,
            /** Gives the left rows that have none. */
            ANTI
        }
    }
}
