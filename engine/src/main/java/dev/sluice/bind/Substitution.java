package dev.sluice.bind;

import dev.sluice.error.SqlPosition;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Nesting;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import dev.sluice.sql.TreeRewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a macro's arguments in the place of its parameters. Every node of the result is counted as it is made, so a
 * macro that doubles its argument at each level runs into the statement's limits and not out of memory.
 */
final class Substitution extends TreeRewriter {
    private final Budget budget;
    private final Map<String, Expression> arguments;

    /** The clause that the call stands in, while the rewriting is outside the body's queries. */
    private final @Nullable Clause caller;

    /** The names that a table of the body's queries has, which before a dot do not mean a parameter. */
    private final Set<String> tables;

    private Substitution(
            Map<String, Expression> arguments, Budget budget, @Nullable Clause caller, Set<String> tables) {
        this.arguments = arguments;
        this.budget = budget;
        this.caller = caller;
        this.tables = tables;
    }

    static Expression inExpression(Expression body, Map<String, Expression> arguments, Budget budget, Clause caller) {
        return new Substitution(arguments, budget, caller, Set.of()).expression(body);
    }

    /** As in DuckDB, a name among the arguments may mean a column of the query's own tables. */
    static Query inQuery(Query body, Map<String, Expression> arguments, Budget budget) {
        return new Substitution(arguments, budget, null, tablesIn(body)).query(body);
    }

    @Override
    public Expression expression(Expression expression) {
        budget.countExpressions(1);
        return budget.nested(1, expression.position(), () -> {
            if (expression instanceof Expression.Column column) {
                return column(column);
            }
            if (expression instanceof Expression.Lambda lambda) {
                return lambda(lambda);
            }
            return expression instanceof Expression.Subquery subquery && caller != null
                    ? subquery(subquery, caller)
                    : super.expression(expression);
        });
    }

    @Override
    public Query query(Query query) {
        return budget.nested(Nesting.QUERY_LEVELS, query.position(), () -> super.query(query));
    }

    private Expression column(Expression.Column column) {
        List<String> parts = column.parts();
        String first = Names.key(parts.getFirst());
        Expression argument = arguments.get(first);
        if (argument == null || (parts.size() > 1 && tables.contains(first))) {
            return column;
        }
        SqlPosition at = column.position();
        Expression value = new Substitution(Map.of(), budget, null, Set.of()).expression(argument);
        for (String field : parts.subList(1, parts.size())) {
            value = value instanceof Expression.Column name
                    ? new Expression.Column(
                            Stream.concat(name.parts().stream(), Stream.of(field))
                                    .toList(),
                            at)
                    : new Expression.Special(
                            Expression.Special.Kind.FIELD, List.of(value, Expression.Literal.text(field, at)), at);
        }
        return value;
    }

    /** A lambda's parameter hides the macro's of the same name, and is renamed if it would capture a name in an argument. */
    private Expression lambda(Expression.Lambda lambda) {
        Map<String, Expression> inside = new HashMap<>(arguments);
        List<String> parameters = new ArrayList<>();
        for (String parameter : lambda.parameters()) {
            Predicate<Expression> isIt = part -> part instanceof Expression.Column column
                    && column.parts().getFirst().equalsIgnoreCase(parameter);
            if (arguments.values().stream().anyMatch(argument -> holds(argument, isIt))) {
                parameters.add(budget.uniqueName(Names.key(parameter)));
                inside.put(
                        Names.key(parameter), new Expression.Column(List.of(parameters.getLast()), lambda.position()));
            } else {
                parameters.add(parameter);
                inside.remove(Names.key(parameter));
            }
        }
        return new Expression.Lambda(
                parameters,
                new Substitution(inside, budget, caller, tables).expression(lambda.body()),
                lambda.position());
    }

    /** An argument that reads the caller's columns stays outside, where the subquery's tables cannot capture its names. */
    private Expression subquery(Expression.Subquery subquery, Clause clause) {
        Map<String, Expression> inside = new HashMap<>(arguments);
        Map<String, Expression> passed = new HashMap<>();
        arguments.forEach((name, argument) -> {
            if (holds(argument, part -> belongsTo(clause, part))) {
                String unique = budget.uniqueName(name);
                passed.put(unique, argument);
                inside.put(name, new Expression.Column(List.of(unique), argument.position()));
            }
        });
        Query query = inQuery(subquery.query(), inside, budget);
        return new Expression.Subquery(
                query, subquery.kind(), all(subquery.children()), subquery.operator(), passed, subquery.position());
    }

    private static boolean belongsTo(Clause clause, Expression part) {
        return part instanceof Expression.Subquery
                || (part instanceof Expression.Column column && clause.knows(column))
                || (part instanceof Expression.Call call
                        && (call.options().over() != null || ExpressionBinder.isAggregate(call.name())));
    }

    private boolean holds(Expression expression, Predicate<Expression> test) {
        budget.countExpressions(1);
        for (Expression child : expression.children()) {
            if (holds(child, test)) {
                return true;
            }
        }
        return test.test(expression);
    }

    private static Set<String> tablesIn(Query query) {
        Set<String> names = new HashSet<>();
        new TreeRewriter() {
            @Override
            public Relation relation(Relation relation) {
                if (relation instanceof Relation.Aliased aliased) {
                    names.add(Names.key(aliased.alias()));
                } else if (relation instanceof Relation.Named named) {
                    names.add(Names.key(named.parts().getLast()));
                }
                return super.relation(relation);
            }
        }.query(query);
        return names;
    }
}
