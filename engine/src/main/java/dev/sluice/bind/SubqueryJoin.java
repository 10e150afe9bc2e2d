package dev.sluice.bind;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.List;

/**
 * A plan that adds columns to each row of a query, and neither drops nor repeats any: a plan of exactly one row, or a mark join.
 *
 * @param columns the plan's outputs, or the mark
 * @param conditions for a mark, over the plan's outputs and the parameters
 * @param weight how many such joins it comes to, counting those in the plan that have not been counted yet
 */
record SubqueryJoin(
        Outer outer, Plan.JoinKind kind, Plan plan, List<Expr> conditions, List<Symbol> columns, int weight) {
    /** Whether it is the same row for all rows of the query. */
    boolean isConstant() {
        return kind == Plan.JoinKind.INNER && outer.arguments().isEmpty();
    }

    Plan onto(Plan input) {
        List<Symbol> outputs = new ArrayList<>(input.outputs());
        outputs.addAll(columns);
        return new Plan.Join(kind, input, outer.resolve(plan), List.of(), outer.resolve(conditions), outputs);
    }
}
