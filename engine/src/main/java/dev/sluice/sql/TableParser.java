package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses CREATE TABLE and INSERT. */
final class TableParser {
    private final Tokens tokens;
    private final QueryParser queries;

    TableParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.queries = queries;
    }

    /** From the table's name on. */
    Statement create(Statement.Creation creation) {
        Relation.Named table = queries.relations().named();
        String afterFirstName = tokens.peek(2).key();
        if (tokens.is("(") && !afterFirstName.equals(",") && !afterFirstName.equals(")")) {
            List<Statement.ColumnDefinition> columns = tokens.bracketedList(this::column);
            return new Statement.CreateTable(table, creation, columns, null, layouts());
        }
        List<String> columns = queries.relations().columnNames();
        List<Alter.Action> layout = layouts();
        if (!tokens.accept("as")) {
            throw tokens.expected("AS and a query, or columns with their types");
        }
        Query query = queries.query();
        if (!tokens.accept("with", "data") && tokens.accept("with", "no", "data")) {
            SqlPosition at = query.position();
            Expression none = new Expression.Literal(Expression.Literal.Kind.NUMBER, "0", at);
            query = new Query(
                    List.of(), Query.Select.allOf(new Relation.Derived(query, at)), List.of(), none, null, at);
        }
        return new Statement.CreateTable(
                table, creation, List.of(), new Query.Definition(table.name(), columns, query), layout);
    }

    private List<Alter.Action> layouts() {
        List<Alter.Action> layouts = new ArrayList<>();
        for (Alter.Action next = layoutOrOptions(); next != null; next = layoutOrOptions()) {
            layouts.add(next);
        }
        tokens.refuse("ON COMMIT", "on", "commit");
        return layouts;
    }

    private Alter.@Nullable Action layoutOrOptions() {
        return tokens.accept("with") ? options() : layout();
    }

    Alter.Action options() {
        return new Alter.SetOptions(tokens.bracketedList(() -> {
            String name =
                    tokens.peek().kind() == Token.Kind.STRING ? tokens.next().text() : tokens.name();
            tokens.expect("=");
            return new Alter.Option(Names.key(name), queries.expressions().expression());
        }));
    }

    /** Null unless PARTITIONED BY or SORTED BY comes next. */
    Alter.@Nullable Action layout() {
        if (tokens.accept("partitioned", "by")) {
            return new Alter.SetPartitioning(tokens.bracketedList(queries.expressions()::expression));
        }
        return tokens.accept("sorted", "by") ? new Alter.SetSortOrder(tokens.bracketedList(this::sortKey)) : null;
    }

    private Alter.SortKey sortKey() {
        Fragment key = tokens.fragment(queries.expressions()::expression);
        return new Alter.SortKey(new WindowParser(tokens, queries.expressions()).order(key.tree()), key.text());
    }

    Statement.ColumnDefinition column() {
        refuseConstraints();
        SqlPosition at = tokens.position();
        String name = tokens.name();
        refuseConstraints();
        TypeName type = TypeParser.type(tokens);
        boolean notNull = false;
        Fragment defaultValue = null;
        while (true) {
            if (tokens.accept("not", "null")) {
                notNull = true;
            } else if (defaultValue == null && tokens.accept("default")) {
                // A full expression would take the NOT NULL that may follow.
                defaultValue = tokens.fragment(queries.expressions()::arithmetic);
            } else if (!tokens.accept("null")) {
                refuseConstraints();
                return new Statement.ColumnDefinition(name, type, notNull, defaultValue, at);
            }
        }
    }

    void refuseConstraints() {
        tokens.refuse("PRIMARY KEY", "primary");
        tokens.refuse("FOREIGN KEY", "foreign");
        tokens.refuse("A generated column", "generated", "always");
        tokens.refuse("A generated column", "as");
        tokens.refuse("USING COMPRESSION", "using");
        tokens.refuseAny("unique", "check", "references", "constraint", "collate");
    }

    /** {@code with} is what stood before the INSERT. */
    Statement insert(List<Query.Definition> with) {
        SqlPosition at = tokens.position();
        tokens.expect("insert");
        refuseUpsert("INSERT OR REPLACE", "or", "replace");
        refuseUpsert("INSERT OR IGNORE", "or", "ignore");
        tokens.expect("into");
        Relation.Named table = queries.relations().named();
        if (tokens.accept("as")) {
            tokens.name();
        }
        boolean byName = byName();
        boolean listed = tokens.is("(") && !tokens.startsQuery(1) && !tokens.is("(", "(");
        if (byName && (listed || tokens.is("values") || tokens.is("default"))) {
            throw tokens.error("INSERT BY NAME takes its names from a query, and no list of columns");
        }
        List<String> columns = listed ? queries.relations().columnNames() : List.of();
        Query query = null;
        List<List<Optional<Expression>>> rows = List.of();
        if (!listed && tokens.accept("default", "values")) {
            rows = List.of(List.of());
        } else if (!with.isEmpty()) {
            query = new Query(
                    with, Query.Select.allOf(new Relation.Derived(queries.query(), at)), List.of(), null, null, at);
        } else if (tokens.is("values") && onlyRowsFollow()) {
            tokens.next();
            rows = tokens.list(() -> tokens.bracketedList(this::cell));
        } else {
            query = queries.query();
        }
        refuseUpsert("ON CONFLICT", "on", "conflict");
        tokens.refuseAny("returning");
        return new Statement.Insert(table, columns, byName, rows, query, at);
    }

    private void refuseUpsert(String feature, String... keys) {
        if (tokens.is(keys)) {
            throw SluiceException.usage(feature + " is not supported, since tables have no keys. Use MERGE INTO")
                    .at(tokens.position());
        }
    }

    /** Whether VALUES is the whole source, and not the start of a query with a UNION, ORDER BY or LIMIT. */
    private boolean onlyRowsFollow() {
        int depth = 0;
        for (int ahead = 1; tokens.peek(ahead).kind() != Token.Kind.END; ahead++) {
            String key = tokens.peek(ahead).key();
            if (depth == 0 && !key.equals("(") && !key.equals(",")) {
                return false;
            }
            depth += key.equals("(") ? 1 : key.equals(")") ? -1 : 0;
        }
        return true;
    }

    /** Reads BY NAME or BY POSITION, if one comes next. */
    boolean byName() {
        return !tokens.accept("by", "position") && tokens.accept("by", "name");
    }

    /** A value, which is empty for DEFAULT. */
    Optional<Expression> cell() {
        return tokens.accept("default")
                ? Optional.empty()
                : Optional.of(queries.expressions().expression());
    }
}
