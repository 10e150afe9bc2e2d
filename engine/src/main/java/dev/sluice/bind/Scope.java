package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns that a query's FROM clause puts in sight, inside the scopes of the queries around it. */
final class Scope {
    private final List<Binding> columns;
    private final @Nullable Scope outer;
    private final Map<String, List<Binding>> byName = new HashMap<>();

    Scope(List<Binding> columns, @Nullable Scope outer) {
        this.columns = columns;
        this.outer = outer;
        for (Binding column : columns) {
            byName.computeIfAbsent(Names.key(column.name()), _ -> new ArrayList<>(1))
                    .add(column);
        }
    }

    List<Binding> columns() {
        return columns;
    }

    /** What the query calls a column, which aliases may have made different from the symbol's own name. */
    String nameOf(Symbol symbol) {
        return columns.stream()
                .filter(column -> column.value().equals(symbol))
                .map(Binding::name)
                .findFirst()
                .orElse(symbol.name());
    }

    /** Looks in this scope only. */
    @Nullable
    Binding find(@Nullable String table, String name) {
        Binding found = null;
        for (Binding column : byName.getOrDefault(Names.key(name), List.of())) {
            if (column.isIn(table)) {
                if (found != null) {
                    throw SluiceException.usage(
                            "The column name \"" + name + "\" is ambiguous. " + choice(found, column));
                }
                found = column;
            }
        }
        return found;
    }

    private static String choice(Binding one, Binding other) {
        return one.table() == null || other.table() == null || one.isIn(other.table())
                ? "Give each table an alias of its own, and put it before the name"
                : "Write " + one.table() + "." + one.name() + " or " + other.table() + "." + other.name();
    }

    /** The error for a name that is not in this scope, nor one of these aliases. */
    SluiceException unknown(Expression.Column column, List<String> aliases) {
        String table = column.table();
        for (Scope scope = outer; scope != null; scope = scope.outer) {
            if (scope.find(table, column.name()) != null) {
                return SluiceException.unsupported("A correlated or lateral subquery");
            }
        }
        if (table != null && columns.stream().noneMatch(candidate -> candidate.isIn(table))) {
            return find(null, table) == null ? unknownTable(table) : SluiceException.unsupported("A field of a struct");
        }
        List<String> known = new ArrayList<>(table == null ? aliases : List.of());
        columns.stream().filter(candidate -> candidate.isIn(table)).forEach(candidate -> known.add(candidate.name()));
        return Unknown.name("column", column.name(), table == null ? "" : " in " + table, known);
    }

    SluiceException unknownTable(String table) {
        List<String> known =
                columns.stream().map(Binding::table).filter(Objects::nonNull).toList();
        return Unknown.name("table", table, " in FROM", known);
    }
}
