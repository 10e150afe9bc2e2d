package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a FROM clause reads. */
public sealed interface Relation {
    SqlPosition position();

    /**
     * A common table expression, a view, a table or a file's path.
     *
     * @param parts the name, after any schema and database
     * @param moment its AT clause
     */
    record Named(List<String> parts, @Nullable Moment moment, SqlPosition position) implements Relation {
        /** As written. */
        public String name() {
            return String.join(".", parts);
        }

        /** Whether a schema or database is written, so that no common table expression is meant. */
        public boolean qualified() {
            return parts.size() > 1;
        }
    }

    /** {@code AT (VERSION => value)} or {@code AT (TIMESTAMP => value)}. */
    record Moment(boolean version, Expression value) {}

    /** PIVOT. Without {@code groupBy} it groups by the columns that it does not otherwise read. */
    record Pivot(
            Relation input,
            List<Reshaping.Axis> on,
            List<Query.Item> using,
            @Nullable List<Expression> groupBy,
            SqlPosition position)
            implements Relation {}

    /** UNPIVOT. Each entry has one expression for each of the value columns. */
    record Unpivot(
            Relation input,
            List<Reshaping.Entry> entries,
            String nameColumn,
            List<String> valueColumns,
            boolean includeNulls,
            SqlPosition position)
            implements Relation {}

    /**
     * DESCRIBE or SUMMARIZE of a query, or without one a list of what the session has.
     *
     * @param within the database or schema of SHOW TABLES FROM
     */
    record Inspection(Inspection.Kind kind, @Nullable Query query, List<String> within, SqlPosition position)
            implements Relation {
        /** What is asked. */
        public enum Kind {
            DESCRIBE,
            SUMMARIZE,
            TABLES,
            ALL_TABLES,
            SCHEMAS,
            DATABASES
        }
    }

    /** A table function. Its name and those of its options are in lower case. */
    record Function(
            String name,
            List<Expression> arguments,
            Map<String, Expression> options,
            boolean ordinality,
            SqlPosition position)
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

    /** The UNION that a query of WITH RECURSIVE consists of. In its last operand {@code name} stands for the last round's rows. */
    record Recursion(String name, List<String> columns, SetOperation union, SqlPosition position) implements Relation {}

    /**
     * Some rows of a relation, at random.
     *
     * @param exact whether a percentage is to be met exactly, and not by tossing a coin for each row
     */
    record Sampled(
            Relation relation,
            Expression size,
            boolean percent,
            boolean exact,
            @Nullable Expression seed,
            SqlPosition position)
            implements Relation {}

    /** A relation under another name. {@code columns} rename its first columns. */
    record Aliased(Relation relation, String alias, List<String> columns, SqlPosition position) implements Relation {}

    /** A join. A plain one with no {@code on} and no {@code using} pairs all rows. */
    record Join(
            Kind kind,
            Relation left,
            Relation right,
            @Nullable Expression on,
            List<String> using,
            Mode mode,
            SqlPosition position)
            implements Relation {
        /** The keyword before the kind. */
        public enum Mode {
            PLAIN,
            NATURAL,
            ASOF,
            POSITIONAL
        }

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
