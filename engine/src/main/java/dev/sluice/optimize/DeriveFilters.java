package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * From a join's {@code (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)} follows {@code a.x = 1 OR a.x = 3}, which can be
 * tested before the join, and likewise for {@code b}.
 */
final class DeriveFilters {
    private DeriveFilters() {}

    static Plan apply(Plan plan) {
        Plan derived = plan instanceof Plan.Join join && !join.conditions().isEmpty()
                ? join.withInputs(List.of(
                        join.kind().dropsUnmatchedLeft() ? filtered(join.left(), join) : join.left(),
                        join.kind().keepsRight() ? join.right() : filtered(join.right(), join)))
                : plan;
        return Rewrites.mapInputs(derived, DeriveFilters::apply);
    }

    private static Plan filtered(Plan side, Plan.Join join) {
        Set<Symbol> columns = new HashSet<>(side.outputs());
        List<Expr> derived = SimplifyExpressions.conditions(Exprs.map(
                join.conditions(),
                condition -> Exprs.is(condition, Expr.Form.Kind.OR)
                        ? weakened(condition, part -> Rewrites.isSafe(part) && columns.containsAll(part.symbols()))
                        : Exprs.TRUE));
        return derived.isEmpty() ? side : PushDownFilters.push(side, derived);
    }

    /** A condition of the usable parts alone that is true whenever the whole is. It is yet to be simplified. */
    static Expr weakened(Expr condition, Predicate<Expr> usable) {
        if (Exprs.is(condition, Expr.Form.Kind.AND) || Exprs.is(condition, Expr.Form.Kind.OR)) {
            return Exprs.mapChildren(condition, child -> weakened(child, usable));
        }
        return usable.test(condition) ? condition : Exprs.TRUE;
    }
}
