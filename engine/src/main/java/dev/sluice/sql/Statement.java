package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement as written. Names of options and settings are in lower case, and a bare word as a value is a string. */
public sealed interface Statement
        permits Statement.Select,
                Statement.Copy,
                Statement.CopyFrom,
                Statement.CreateView,
                Statement.DropView,
                Statement.CreateTable,
                Statement.Insert,
                Statement.DropTable,
                Statement.CreateMacro,
                Statement.DropMacro,
                Statement.CreateType,
                Statement.DropType,
                Statement.CreateSecret,
                Statement.Setting,
                Statement.Variable,
                Statement.CreateSchema,
                Statement.DropSchema,
                Statement.Attach,
                Statement.Detach,
                Statement.Use,
                Statement.Checkpoint,
                Statement.Transaction,
                Statement.Upkeep,
                Statement.Extension,
                Statement.Explain,
                Statement.Assert,
                RowChange,
                Alter {
    /** Whether it changes a schema, a table or a view. */
    default boolean changesDatabase() {
        return this instanceof CreateTable
                || this instanceof Insert
                || this instanceof CopyFrom
                || this instanceof RowChange
                || this instanceof Alter
                || this instanceof DropTable
                || this instanceof CreateView
                || this instanceof DropView
                || this instanceof CreateSchema
                || this instanceof DropSchema;
    }
    /** A query whose rows go to the caller. */
    record Select(Query query) implements Statement {}

    /** {@code COPY ... TO}. An option has no value when it stands alone, and several when it is a list. */
    record Copy(Query query, Expression destination, Map<String, List<Expression>> options) implements Statement {
        /** The option whose one value is a condition on columns. */
        public static final String REPLACE_WHERE = "replace_where";
    }

    /** {@code COPY ... FROM}, with options as in {@link Copy}. There are no columns if they are not listed. */
    record CopyFrom(
            Relation.Named table, List<String> columns, Expression source, Map<String, List<Expression>> options)
            implements Statement {}

    /** What stands between CREATE and the name. */
    record Creation(boolean orReplace, boolean temporary, boolean ifNotExists) {}

    /** {@code CREATE VIEW}. {@code columns} rename its first columns, and {@code text} is the query as typed. */
    record CreateView(Relation.Named view, Creation creation, List<String> columns, Query query, String text)
            implements Statement {}

    /** {@code DROP VIEW}. */
    record DropView(Relation.Named view, boolean ifExists) implements Statement {}

    /** {@code CREATE TABLE}, with either columns or a query. {@code layout} has its PARTITIONED BY and SORTED BY. */
    record CreateTable(
            Relation.Named table,
            Creation creation,
            List<ColumnDefinition> columns,
            Query.@Nullable Definition query,
            List<Alter.Action> layout)
            implements Statement {}

    /** A column of {@link CreateTable}. */
    record ColumnDefinition(
            String name,
            TypeName type,
            boolean notNull,
            @Nullable Fragment defaultValue,
            SqlPosition position) {}

    /**
     * {@code INSERT}, with either rows or a query.
     *
     * @param columns none if they are not listed
     * @param rows where a cell is empty for DEFAULT; DEFAULT VALUES is one row of no cells
     */
    record Insert(
            Relation.Named table,
            List<String> columns,
            boolean byName,
            List<List<Optional<Expression>>> rows,
            @Nullable Query query,
            SqlPosition position)
            implements Statement {}

    /** {@code DROP TABLE}. */
    record DropTable(Relation.Named table, boolean ifExists) implements Statement {}

    /** {@code CREATE MACRO} or {@code CREATE FUNCTION}. */
    record CreateMacro(Macro macro, boolean orReplace, boolean ifNotExists) implements Statement {}

    /** {@code DROP MACRO}, which drops a table macro if it says so or if no scalar one has the name. */
    record DropMacro(String name, boolean table, boolean ifExists) implements Statement {}

    /** {@code CREATE TYPE}. Only an ENUM can have a query for its members. */
    record CreateType(String name, TypeName type, @Nullable Query members, boolean orReplace, boolean ifNotExists)
            implements Statement {}

    /** {@code DROP TYPE}. */
    record DropType(String name, boolean ifExists) implements Statement {}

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

    /** SET VARIABLE; without a value, RESET VARIABLE. */
    record Variable(String name, @Nullable Expression value) implements Statement {}

    /** {@code CREATE SCHEMA}. */
    record CreateSchema(List<String> name, boolean orReplace, boolean ifNotExists) implements Statement {}

    /** {@code DROP SCHEMA}. */
    record DropSchema(List<String> name, boolean ifExists, boolean cascade) implements Statement {}

    /** {@code ATTACH}, with options as in {@link Copy}. */
    record Attach(
            Expression path,
            @Nullable String name,
            boolean orReplace,
            boolean ifNotExists,
            Map<String, List<Expression>> options)
            implements Statement {
        /** The path may hold a password. */
        @Override
        public String toString() {
            return "ATTACH " + name;
        }
    }

    /** {@code DETACH}. */
    record Detach(String name, boolean ifExists) implements Statement {}

    /** {@code USE} of a database, a schema, or both. */
    record Use(List<String> name) implements Statement {}

    /** {@code CHECKPOINT}. */
    record Checkpoint(@Nullable String database) implements Statement {}

    /** The start or the end of a transaction. */
    record Transaction(Step step) implements Statement {
        /** Each under its usual name. */
        public enum Step {
            BEGIN,
            COMMIT,
            ROLLBACK
        }
    }

    /** VACUUM or ANALYZE, which no table here needs. */
    record Upkeep() implements Statement {}

    /** INSTALL or LOAD. */
    record Extension(String name) implements Statement {}

    /** EXPLAIN of a {@link Select}, a {@link Copy}, or what {@linkplain #changesDatabase changes a database}. */
    record Explain(Statement statement, boolean analyze) implements Statement {}

    /** ASSERT, with a query whose one value is the condition. */
    record Assert(Query query, @Nullable String message) implements Statement {}
}
