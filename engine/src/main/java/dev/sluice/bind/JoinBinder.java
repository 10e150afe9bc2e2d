package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Relation;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a join, whose conditions the optimizer later turns into keys. */
final class JoinBinder {
    private final Relation.Join join;
    private final Context context;
    private final Source left;
    private final Source right;
    private final Plan.JoinKind kind;

    private JoinBinder(Relation.Join join, Context context, Source left, Source right) {
        this.join = join;
        this.context = context;
        this.left = left;
        this.right = right;
        this.kind = kindOf(join);
    }

    static Source.Pending prepare(Relation.Join join, Context context, Hints hints) {
        Hints matching = hints.and(join.on(), context).sharing(join.using());
        Plan.JoinKind kind = kindOf(join);
        Source.Pending left = FromBinder.prepare(join.left(), context, kind.keepsLeft() ? hints : matching);
        Source.Pending right = FromBinder.prepare(join.right(), context, kind.keepsRight() ? hints : matching);
        return outer -> {
            Source first = left.bind(outer);
            context.budget().countExpressions(first.columns().size());
            return new JoinBinder(join, context, first, right.bind(new Scope(first.columns(), outer))).bind(outer);
        };
    }

    private static Plan.JoinKind kindOf(Relation.Join join) {
        return switch (join.kind()) {
            case INNER -> Plan.JoinKind.INNER;
            case LEFT -> Plan.JoinKind.LEFT;
            case RIGHT -> Plan.JoinKind.RIGHT;
            case FULL -> Plan.JoinKind.FULL;
        };
    }

    private Source bind(@Nullable Scope outer) {
        List<Binding> columns = new ArrayList<>(left.columns());
        columns.addAll(right.columns());
        Expression on = join.on();
        return on == null
                ? using(join.natural() ? commonNames() : join.using(), columns)
                : on(on, new Scope(columns, outer));
    }

    private Source on(Expression on, Scope scope) {
        ScalarSubqueries subqueries = new ScalarSubqueries(context, scope);
        Clause clause = new Clause() {
            @Override
            public @Nullable Operand column(Expression.Column name) {
                Binding found = scope.find(name.table(), name.name());
                return found == null ? null : Operand.of(context.budget().reuse(found.use()));
            }

            @Override
            public SluiceException unknown(Expression.Column name) {
                return scope.unknown(name, List.of());
            }

            @Override
            public Expr aggregate(Expression.Call call) {
                throw Aggregates.notAllowedIn("a join's condition");
            }

            @Override
            public Expr subquery(Expression.Subquery subquery) {
                return subqueries.add(subquery);
            }
        };
        List<Expr> conditions = Exprs.conjuncts(new ExpressionBinder(context, clause).bindAs(on, Type.BOOLEAN));
        Plan plan = Plans.join(kind, subqueries.joinTo(left.plan(), conditions), right.plan(), conditions);
        return new Source(plan, scope.columns());
    }

    private List<String> commonNames() {
        Scope rightScope = new Scope(right.columns(), null);
        List<String> names = left.columns().stream()
                .filter(column -> !column.hidden() && rightScope.find(null, column.name()) != null)
                .map(Binding::name)
                .toList();
        if (names.isEmpty()) {
            throw SluiceException.usage("The sides of this NATURAL JOIN share no column name. Use ON, or CROSS JOIN");
        }
        return names;
    }

    /** Each pair of columns becomes one, in the left one's place. */
    private Source using(List<String> names, List<Binding> all) {
        Scope leftScope = new Scope(left.columns(), null);
        Scope rightScope = new Scope(right.columns(), null);
        List<Expr> conditions = new ArrayList<>();
        IdentityHashMap<Binding, List<Binding>> replacements = new IdentityHashMap<>();
        for (String name : names) {
            Binding first = side(leftScope, name, "left");
            Binding second = side(rightScope, name, "right");
            List<Operand> pair = List.of(Operand.of(first.use()), Operand.of(second.use()));
            conditions.add(Forms.call(Operators.EQUAL, pair, join.position()));
            Binding merged = switch (kind) {
                case INNER, LEFT, SEMI, ANTI, MARK -> Binding.of(first.name(), first.value());
                case RIGHT -> Binding.of(second.name(), second.value());
                case FULL -> Binding.of(first.name(), Forms.coalesce(pair, join.position()));
            };
            replacements.put(first, List.of(merged, first.hide()));
            replacements.put(second, List.of(second.hide()));
        }
        List<Binding> columns = new ArrayList<>();
        all.forEach(column -> columns.addAll(replacements.getOrDefault(column, List.of(column))));
        return new Source(Plans.join(kind, left.plan(), right.plan(), conditions), columns);
    }

    private static Binding side(Scope scope, String name, String side) {
        Binding found = scope.find(null, name);
        if (found == null) {
            List<String> known = scope.columns().stream().map(Binding::name).toList();
            throw Unknown.name("column", name, " on the " + side + " side of the join", known);
        }
        return found;
    }
}
