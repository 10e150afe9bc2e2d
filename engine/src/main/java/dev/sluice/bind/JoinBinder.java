package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Relation;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        // An ASOF join's last USING column is no equality.
        boolean asOf = join.mode() == Relation.Join.Mode.ASOF;
        Hints matching = hints.and(join.on(), context).sharing(asOf ? List.of() : join.using());
        Plan.JoinKind kind = kindOf(join);
        Source.Pending left = FromBinder.prepare(join.left(), context, kind.dropsUnmatchedLeft() ? matching : hints);
        Source.Pending right = FromBinder.prepare(join.right(), context, kind.keepsRight() ? hints : matching);
        return outer -> {
            Source first = left.bind(outer);
            context.budget().countExpressions(first.columns().size());
            Outer beside = new Outer(
                    context, new RowClause(context, new Scope(first.columns(), first.virtual(), outer), "FROM"));
            Source second = right.bind(beside);
            boolean lateral = !Collections.disjoint(
                    Exprs.symbols(beside.arguments()), first.plan().outputs());
            if (lateral && kind.keepsRight()) {
                throw SluiceException.usage(
                        "The right side of a " + kind + " JOIN cannot use the columns of its left side");
            }
            return new JoinBinder(join, context, first, second.withPlan(beside.resolve(second.plan()))).bind(outer);
        };
    }

    /** For sides that are bound already. */
    static Source of(Relation.Join join, Context context, Source left, Source right) {
        return new JoinBinder(join, context, left, right).bind(null);
    }

    private static Plan.JoinKind kindOf(Relation.Join join) {
        return switch (join.kind()) {
            case INNER -> Plan.JoinKind.INNER;
            case LEFT -> Plan.JoinKind.LEFT;
            case RIGHT -> Plan.JoinKind.RIGHT;
            case FULL -> Plan.JoinKind.FULL;
            case SEMI -> Plan.JoinKind.SEMI;
            case ANTI -> Plan.JoinKind.ANTI;
        };
    }

    private Source bind(@Nullable Outer outer) {
        List<Binding> columns = new ArrayList<>(left.columns());
        columns.addAll(right.columns());
        List<Binding> virtual = new ArrayList<>(left.virtual());
        virtual.addAll(right.virtual());
        if (join.mode() == Relation.Join.Mode.POSITIONAL) {
            return new Source(byPosition(), columns, virtual);
        }
        Expression on = join.on();
        Source joined = on == null
                ? using(join.mode() == Relation.Join.Mode.NATURAL ? commonNames() : join.using(), columns)
                : new Source(on(on, new Scope(columns, virtual, outer)), columns);
        return kind.givesPairs() ? new Source(joined.plan(), joined.columns(), virtual) : left.withPlan(joined.plan());
    }

    private Plan byPosition() {
        Plan first = Windows.numbered(left.plan());
        Plan second = Windows.numbered(right.plan());
        Symbol one = first.outputs().getLast();
        Symbol other = second.outputs().getLast();
        Plan pairs = Plans.join(kind, first, second, List.of(Exprs.compare(Operators.EQUAL, one, other)));
        Symbol position = new Symbol("position", Type.BIGINT);
        return new Plan.Sort(
                Plans.extend(pairs, Map.of(position, Exprs.coalesce(one, other))),
                List.of(new Plan.SortKey(position, false, false)));
    }

    private boolean isAsOf() {
        return join.mode() == Relation.Join.Mode.ASOF;
    }

    private Plan pairs(List<Expr> conditions) {
        return isAsOf()
                ? new AsOf(left.plan(), right.plan()).join(kind, conditions)
                : Plans.join(kind, left.plan(), right.plan(), conditions);
    }

    private Plan on(Expression on, Scope scope) {
        RowClause clause = new RowClause(context, scope, "a join's condition");
        Subqueries subqueries = clause.subqueries();
        Expr condition = new ExpressionBinder(context, clause).bindAs(on, Type.BOOLEAN);
        if (!subqueries.isIn(condition)) {
            return pairs(Exprs.conjuncts(condition));
        }
        if (isAsOf()) {
            throw SluiceException.unsupported("A subquery in the condition of an ASOF JOIN");
        }
        return switch (kind) {
            case INNER -> subqueries.filter(Plans.join(kind, left.plan(), right.plan(), List.of()), condition);
            case RIGHT -> withSubqueries(Plan.JoinKind.LEFT, right.plan(), left.plan(), condition, subqueries);
            default -> withSubqueries(kind, left.plan(), right.plan(), condition, subqueries);
        };
    }

    /** Each subquery is joined to the side that it uses. If one uses both, the second side is filtered for each row of the first. */
    private static Plan withSubqueries(
            Plan.JoinKind kind, Plan first, Plan second, Expr condition, Subqueries subqueries) {
        List<Expr> conditions = subqueries.conjuncts(condition);
        List<Symbol> onFirst = new ArrayList<>();
        List<Symbol> onSecond = new ArrayList<>();
        for (Symbol symbol : Exprs.symbols(conditions)) {
            Set<Symbol> used = subqueries.symbolsBehind(symbol);
            boolean usesSecond = !Collections.disjoint(used, second.outputs());
            if (usesSecond && !Collections.disjoint(used, first.outputs())) {
                if (kind == Plan.JoinKind.FULL) {
                    throw SluiceException.unsupported(
                            "A subquery that uses both sides of a FULL JOIN in its condition");
                }
                return Plans.join(kind, first, subqueries.filter(second, condition), List.of());
            }
            (usesSecond ? onSecond : onFirst).add(symbol);
        }
        return Plans.join(kind, subqueries.joinTo(first, onFirst), subqueries.joinTo(second, onSecond), conditions);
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
            boolean isBound = isAsOf() && conditions.size() == names.size() - 1;
            conditions.add(Forms.call(isBound ? ">=" : Operators.EQUAL, pair, join.position()));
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
        return new Source(pairs(conditions), columns);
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
