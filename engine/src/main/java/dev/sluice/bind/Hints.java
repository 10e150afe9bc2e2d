package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.PartitionConditions;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.PartitionFilter;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Query;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Conditions that a query seems to put on a relation, worked out from syntax alone, before any column is known. They
 * let a connector learn a table's columns from a partition that the query reads anyway. A wrong or missing hint changes
 * no rows.
 */
final class Hints {
    static final Hints NONE = new Hints(List.of());

    /** Hints are carried to every table below, so their number is bounded. */
    private static final int MAX_HINTS = 64;

    /** A condition on more columns than this is hardly about partitions. */
    private static final int MAX_COLUMNS = 8;

    /** One conjunct. {@code meanings} has, for each column that it mentions, the names that stand for it down here. */
    private record Hint(Expression condition, Context context, Map<String, Set<String>> meanings) {}

    private final List<Hint> hints;

    private Hints(List<Hint> hints) {
        this.hints = hints;
    }

    /** Adds a WHERE or ON clause. Columns that it calls equal share their hints. */
    Hints and(@Nullable Expression clause, Context context) {
        List<Hint> all = new ArrayList<>(hints);
        Map<String, Set<String>> equal = new HashMap<>();
        for (Expression conjunct : clause == null ? List.<Expression>of() : conjuncts(clause)) {
            Map<String, Set<String>> meanings = new HashMap<>();
            collectColumns(conjunct, meanings);
            if (equatesColumns(conjunct)) {
                merge(meanings.keySet(), equal);
            } else if (all.size() < MAX_HINTS && !meanings.isEmpty() && meanings.size() <= MAX_COLUMNS) {
                all.add(new Hint(conjunct, context, meanings));
            }
        }
        return new Hints(all).translate(name -> equal.getOrDefault(name, Set.of(name)));
    }

    private static void merge(Set<String> names, Map<String, Set<String>> equal) {
        Set<String> merged = new HashSet<>(names);
        names.forEach(name -> merged.addAll(equal.getOrDefault(name, Set.of())));
        if (merged.size() <= MAX_HINTS) {
            merged.forEach(name -> equal.put(name, merged));
        }
    }

    /** Lets a hint on an alias of the select list reach the column that it renames. */
    Hints throughAliases(List<Query.Item> items) {
        return translate(name -> {
            List<String> names = new ArrayList<>(List.of(name));
            for (Query.Item item : items) {
                if (name.equalsIgnoreCase(item.alias()) && item.expression() instanceof Expression.Column column) {
                    names.add(nameOf(column));
                }
            }
            return names;
        });
    }

    /** Lets a hint on one side's column of USING reach the other side's. */
    Hints sharing(List<String> columns) {
        List<String> keys = columns.stream().map(Names::key).toList();
        return translate(name -> keys.contains(columnOf(name)) ? List.of(name, columnOf(name)) : List.of(name));
    }

    /** Those that may be about this table, over its bare column names. */
    Hints inside(String table) {
        String prefix = Names.key(table) + ".";
        return translate(name -> name.startsWith(prefix) || !name.contains(".") ? List.of(columnOf(name)) : List.of());
    }

    /** From names given to a relation's first columns to its own, as far as its select list, if any, tells them. */
    Hints renamed(List<String> columns, List<Query.Item> items) {
        List<String> keys = columns.stream().map(Names::key).toList();

        return translate(name -> {
            int place = keys.indexOf(name);
            String own = place < 0 ? name : place < items.size() ? outputName(items.get(place)) : null;
            return own == null ? List.of() : List.of(Names.key(own));
        });
    }

    /** From a query's result columns to the columns of its FROM clause, where it only passes them on. */
    Hints below(List<Query.Item> items) {
        return translate(name -> {
            List<String> viaStars = new ArrayList<>();
            for (Query.Item item : items) {
                if (name.equalsIgnoreCase(outputName(item))) {
                    return item.expression() instanceof Expression.Column column ? List.of(nameOf(column)) : List.of();
                }
                if (item.expression() instanceof Expression.Star star
                        && star.replaced().stream().noneMatch(replaced -> name.equalsIgnoreCase(replaced.alias()))) {
                    viaStars.add(star.table() == null ? name : Names.key(star.table()) + "." + name);
                }
            }
            return viaStars;
        });
    }

    /** For a table, after {@link #inside}. It uses the hints that bind against the keys that it is asked about. */
    PartitionFilter asFilter() {
        if (hints.isEmpty()) {
            return PartitionFilter.ALL;
        }
        return (keys, partitions) -> {
            Map<String, Symbol> symbols = new HashMap<>();
            keys.forEach(key -> symbols.put(key.name(), new Symbol(key.name(), key.type())));
            List<Expr> conditions = new ArrayList<>();
            hints.forEach(hint -> bind(hint, symbols.values()).ifPresent(conditions::add));
            return new PartitionConditions(conditions, symbols).mayMatch(keys, partitions);
        };
    }

    private static Optional<Expr> bind(Hint hint, Collection<Symbol> keys) {
        List<Binding> columns = new ArrayList<>();
        hint.meanings()
                .forEach((written, names) -> keys.stream()
                        .filter(key -> names.contains(Names.key(key.name())))
                        .findFirst()
                        .ifPresent(key -> columns.add(
                                new Binding(tableOf(written), columnOf(written), key, null, written.contains(".")))));
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Clause clause = Clause.over(new Scope(columns, null), "a hint");
        return weakened(hint.condition(), new ExpressionBinder(hint.context().withOwnBudget(), clause));
    }

    /** As much of a condition as binds, in a form that is true whenever the whole is. */
    private static Optional<Expr> weakened(Expression condition, ExpressionBinder binder) {
        boolean and = is(condition, Expression.Special.Kind.AND);
        if (and || is(condition, Expression.Special.Kind.OR)) {
            List<Expr> terms = new ArrayList<>();
            condition
                    .children()
                    .forEach(term -> terms.add(weakened(term, binder).orElse(Exprs.TRUE)));
            return Optional.of(and ? Exprs.and(terms) : Exprs.or(terms));
        }
        try {
            return Optional.of(binder.bindAs(condition, Type.BOOLEAN));
        } catch (SluiceException e) {
            // It needs more than the keys. If it is wrong as well, binding the query will say so.
            return Optional.empty();
        }
    }

    private Hints translate(Function<String, Collection<String>> translation) {
        List<Hint> kept = new ArrayList<>();
        for (Hint hint : hints) {
            Map<String, Set<String>> meanings = new HashMap<>();
            hint.meanings().forEach((written, names) -> {
                Set<String> translated = new HashSet<>();
                names.forEach(name -> translated.addAll(translation.apply(name)));
                if (!translated.isEmpty()) {
                    meanings.put(written, translated);
                }
            });
            if (!meanings.isEmpty()) {
                kept.add(new Hint(hint.condition(), hint.context(), meanings));
            }
        }
        return new Hints(kept);
    }

    private static List<Expression> conjuncts(Expression condition) {
        if (!is(condition, Expression.Special.Kind.AND)) {
            return List.of(condition);
        }
        List<Expression> conjuncts = new ArrayList<>();
        condition.children().forEach(child -> conjuncts.addAll(conjuncts(child)));
        return conjuncts;
    }

    private static boolean is(Expression expression, Expression.Special.Kind kind) {
        return expression instanceof Expression.Special special && special.kind() == kind;
    }

    /** {@code dt = current_date} looks the same, but compares with a constant. */
    private static boolean equatesColumns(Expression condition) {
        return condition instanceof Expression.Operator operator
                && operator.symbol().equals(Operators.EQUAL)
                && operator.children().stream()
                        .allMatch(side -> side instanceof Expression.Column column
                                && !nameOf(column).startsWith("current_"));
    }

    private static void collectColumns(Expression expression, Map<String, Set<String>> meanings) {
        // The size check also ends the walk early in a huge condition.
        if (expression instanceof Expression.Column column) {
            meanings.put(nameOf(column), Set.of(nameOf(column)));
        } else if (meanings.size() <= MAX_COLUMNS) {
            expression.children().forEach(child -> collectColumns(child, meanings));
        }
    }

    static @Nullable String outputName(Query.Item item) {
        return item.alias() == null && item.expression() instanceof Expression.Column column
                ? column.name()
                : item.alias();
    }

    /** Names are kept as {@code column} or {@code table.column}, in lower case. */
    private static String nameOf(Expression.Column column) {
        return Names.key(column.table() == null ? column.name() : column.table() + "." + column.name());
    }

    private static String columnOf(String name) {
        return name.substring(name.indexOf('.') + 1);
    }

    private static @Nullable String tableOf(String name) {
        return name.contains(".") ? name.substring(0, name.indexOf('.')) : null;
    }
}
