package dev.sluice.unnest;

import dev.sluice.expression.Correlations;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the uses of outer columns up and out of a plan. Its methods give null where that cannot be done. */
final class Lifting {
    /** Projections are inlined into each other, which could otherwise double their size each time. */
    private static final int MAX_VALUE_SIZE = 500;

    private final Domain domain;
    private final Correlations correlations;

    Lifting(Domain domain, Correlations correlations) {
        this.domain = domain;
        this.correlations = correlations;
    }

    @Nullable
    Lifted lift(Plan plan) {
        return lift(plan, true);
    }

    /** A lookup can be made only at the {@code top}, which is beneath nothing but filters and projections. */
    private @Nullable Lifted lift(Plan plan, boolean top) {
        if (!correlations.isCorrelated(plan)) {
            return new Lifted(plan, null, List.of(), Map.of());
        }
        if (!Plans.expressionsOf(plan).stream().allMatch(Expr::isDeterministic)) {
            return null;
        }
        if (plan instanceof Plan.Join join) {
            return join(join);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return !aggregate.keys().isEmpty() ? grouped(aggregate) : top ? total(aggregate) : null;
        }
        boolean passes = plan instanceof Plan.Filter || plan instanceof Plan.Project || plan instanceof Plan.Sort;
        Lifted input = passes ? lift(plan.inputs().getFirst(), top) : null;
        if (input == null || plan instanceof Plan.Sort) {
            return input;
        }
        List<Expr> own = Exprs.substitute(Plans.expressionsOf(plan), input.values());
        return plan instanceof Plan.Filter ? filter(input, own) : project(input, plan.outputs(), own);
    }

    /** A condition that can fail stays behind those before it. */
    private Lifted filter(Lifted input, List<Expr> conditions) {
        List<Expr> lifted = new ArrayList<>(input.conditions());
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : conditions) {
            boolean stays = input.lookup() == null && isInner(condition) && (lifted.isEmpty() || !condition.canFail());
            (stays ? kept : lifted).add(condition);
        }
        return new Lifted(Plans.filter(input.plan(), kept), input.lookup(), lifted, input.values());
    }

    private static @Nullable Lifted project(Lifted input, List<Symbol> outputs, List<Expr> expressions) {
        Map<Symbol, Expr> values = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            if (Exprs.size(expressions.get(i)) > MAX_VALUE_SIZE) {
                return null;
            }
            if (!outputs.get(i).equals(expressions.get(i))) {
                values.put(outputs.get(i), expressions.get(i));
            }
        }
        return new Lifted(input.plan(), input.lookup(), input.conditions(), values);
    }

    private @Nullable Lifted join(Plan.Join join) {
        Set<Symbol> takenByRight = correlations.of(join.right());
        boolean inner = join.kind() == Plan.JoinKind.INNER;
        boolean liftsRight = !Collections.disjoint(takenByRight, domain.columns());
        if (join.kind().keepsRight()
                || (liftsRight && !(inner && domain.columns().containsAll(takenByRight)))) {
            return null;
        }
        Lifted left = lift(join.left(), false);
        Lifted right = liftsRight ? lift(join.right(), false) : new Lifted(join.right(), null, List.of(), Map.of());
        if (left == null
                || right == null
                || !Collections.disjoint(takenByRight, left.values().keySet())) {
            return null;
        }
        Map<Symbol, Expr> values = new HashMap<>(left.values());
        values.putAll(right.values());
        List<Expr> conditions = Exprs.substitute(join.conditions(), values);
        if (inner) {
            Plan pairs = Plans.join(join.kind(), left.plan(), right.plan(), List.of());
            return filter(new Lifted(pairs, null, left.conditions(), values).where(right.conditions()), conditions);
        }
        if (!conditions.stream().allMatch(condition -> isInner(condition) && !condition.canFail())) {
            return null;
        }
        return new Lifted(Plans.joinLike(join, left.plan(), join.right(), conditions), null, left.conditions(), values);
    }

    /** Groups by the inner side of each equality too. */
    private @Nullable Lifted grouped(Plan.Aggregate aggregate) {
        Lifted input = lift(aggregate.input(), false);
        if (input == null) {
            return null;
        }
        List<Symbol> columns = new ArrayList<>(aggregate.input().outputs());
        List<Expr> values = Exprs.substitute(columns, input.values());
        // These would now be computed for groups that no outer row asks for.
        if (!values.stream().allMatch(value -> isInner(value) && !value.canFail())) {
            return null;
        }
        List<Symbol> keys = new ArrayList<>(aggregate.keys());
        List<Expr> conditions = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            if (isOuter(condition)) {
                conditions.add(condition);
                continue;
            }
            int side = innerSide(condition);
            if (side < 0) {
                return null;
            }
            Expr inner = condition.children().get(side);
            Symbol key = new Symbol(inner instanceof Symbol column ? column.name() : "key", inner.type());
            columns.add(key);
            values.add(inner);
            keys.add(key);
            conditions.add(
                    condition.withChildren(List.of(key, condition.children().get(1 - side))));
        }
        Plan groups = new Plan.Aggregate(new Plan.Project(input.plan(), columns, values), keys, aggregate.calls());
        return new Lifted(groups, null, conditions, Map.of());
    }

    /** Without keys there is a row even for outer rows that match nothing. */
    private Lifted total(Plan.Aggregate aggregate) {
        EmptyGroup empty = EmptyGroup.of(aggregate);
        Lifted groups = grouped(empty.aggregate());
        if (groups != null) {
            return new Lifted(groups.plan(), groups.conditions(), List.of(), empty.results());
        }
        Domain.Keyed keyed = domain.pushThroughGroups(empty.aggregate());
        return new Lifted(keyed.plan(), domain.matching(keyed), List.of(), empty.results());
    }

    /** For an equality between inner and outer columns, the place of its inner side; otherwise -1. */
    private int innerSide(Expr condition) {
        if (Exprs.isCall(condition, Operators.EQUAL) || Exprs.isCall(condition, Operators.NOT_DISTINCT)) {
            for (int side = 0; side < 2; side++) {
                if (isInner(condition.children().get(side))
                        && isOuter(condition.children().get(1 - side))) {
                    return side;
                }
            }
        }
        return -1;
    }

    private boolean isInner(Expr expr) {
        return Collections.disjoint(domain.columns(), expr.symbols());
    }

    private boolean isOuter(Expr expr) {
        return domain.columns().containsAll(expr.symbols());
    }
}
