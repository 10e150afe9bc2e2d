package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** From {@code a.k = b.k} and {@code a.k > 5} follows {@code b.k > 5}, which can prune the other table too. */
final class InferFilters {
    private InferFilters() {}

    static Plan apply(Plan plan) {
        // A fact climbs to the join that can pass it across, and may then cross further joins on its way down.
        return topDown(Rewrites.bottomUp(plan, InferFilters::infer));
    }

    private static Plan topDown(Plan plan) {
        return Rewrites.mapInputs(infer(plan), InferFilters::topDown);
    }

    private static Plan infer(Plan plan) {
        if (!(plan instanceof Plan.Join join)) {
            return plan;
        }
        Plan left = join.left();
        Plan right = join.right();
        for (Plan.JoinKey key : join.keys()) {
            if (!key.nullsMatch() && !join.kind().keepsRight()) {
                right = transfer(left, key.left(), right, key.right());
            }
            if (!key.nullsMatch() && join.kind().dropsUnmatchedLeft()) {
                left = transfer(right, key.right(), left, key.left());
            }
        }
        return join.withInputs(List.of(left, right));
    }

    private static Plan transfer(Plan from, Expr fromKey, Plan to, Expr toKey) {
        List<Expr> facts =
                fromKey instanceof Symbol symbol && Rewrites.isSafe(toKey) ? facts(from, symbol, toKey) : List.of();
        if (facts.isEmpty()) {
            return to;
        }
        List<Expr> inferred = new ArrayList<>(SimplifyExpressions.conditions(facts));
        for (Symbol symbol : toKey.symbols()) {
            inferred.removeAll(new HashSet<>(facts(to, symbol, symbol)));
        }
        return inferred.isEmpty() ? to : PushDownFilters.push(to, inferred);
    }

    /** Comparisons with constants that this column passes in every row of the plan, said of {@code subject} instead. */
    private static List<Expr> facts(Plan plan, Symbol column, Expr subject) {
        List<Expr> facts = new ArrayList<>();
        if (plan instanceof Plan.Join join) {
            boolean onLeft = join.left().outputs().contains(column);
            boolean padded = onLeft ? join.kind().keepsRight() : join.kind().keepsLeft();
            boolean isMark = !onLeft && !join.kind().givesPairs();
            return padded || isMark ? facts : facts(onLeft ? join.left() : join.right(), column, subject);
        }
        if (plan instanceof Plan.SharedScan scan) {
            return facts(scan.shared().plan(), scan.columns().get(scan.outputs().indexOf(column)), subject);
        }
        for (Expr condition : Rewrites.conditionsOf(plan)) {
            if (comparesWithConstants(condition, column)) {
                facts.add(Exprs.substitute(condition, Map.of(column, subject)));
            }
        }
        if (plan instanceof Plan.Unary unary) {
            Expr below = plan instanceof Plan.Project project
                    ? project.expressions().get(project.outputs().indexOf(column))
                    : column;
            if (below instanceof Symbol symbol && unary.input().outputs().contains(symbol)) {
                facts.addAll(facts(unary.input(), symbol, subject));
            }
        }
        return facts;
    }

    /** Only these are sure to treat alike any values that are equal, such as 0.0 and -0.0. */
    private static boolean comparesWithConstants(Expr condition, Symbol column) {
        List<Expr> children = condition.children();
        if (Exprs.is(condition, Expr.Form.Kind.AND) || Exprs.is(condition, Expr.Form.Kind.OR)) {
            return children.stream().allMatch(child -> comparesWithConstants(child, column));
        }
        return (Operators.comparisonOf(condition) != null || Exprs.is(condition, Expr.Form.Kind.IN))
                && children.getFirst().equals(column)
                && children.getLast() instanceof Expr.Constant;
    }
}
