package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.plan.WindowFunction;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Under a filter that bounds {@code row_number()}, drops the later rows of each partition before the window, which spares
 * sorting them whole. The window itself goes when only the first row is kept, or when nothing else reads the number.
 */
final class KeepFirstRows {
    private KeepFirstRows() {}

    static Plan apply(Plan plan) {
        return Rewrites.bottomUp(plan, KeepFirstRows::rewrite);
    }

    private static Plan rewrite(Plan plan) {
        if (!(plan instanceof Plan.Filter filter
                && filter.input() instanceof Plan.Window window
                && window.calls().size() == 1
                && window.calls().getFirst().function().kind() == WindowFunction.Kind.ROW_NUMBER)) {
            return plan;
        }
        Symbol number = window.calls().getFirst().output();
        for (Expr condition : filter.conditions()) {
            String operator = Operators.comparisonOf(condition);
            int side = operator == null ? -1 : condition.children().indexOf(number);
            Value bound = side < 0 ? null : Exprs.valueOf(condition.children().get(1 - side));
            if (operator == null || bound == null || bound.isNull() || bound.word() < 1) {
                continue;
            }
            String comparison = side == 0 ? operator : Operators.mirrored(operator);
            long count = switch (comparison) {
                case "=", "<=" -> bound.word();
                case "<" -> bound.word() - 1;
                default -> 0;
            };
            if (count > 0) {
                List<Expr> rest = new ArrayList<>(filter.conditions());
                if (count == 1 || !comparison.equals(Operators.EQUAL)) {
                    rest.remove(condition);
                }
                return Plans.filter(numberFirstRows(window, count), rest);
            }
        }
        return plan;
    }

    private static Plan numberFirstRows(Plan.Window window, long count) {
        Plan input = window.input();
        Plan first = window.partition().isEmpty()
                ? new Plan.Limit(window.order().isEmpty() ? input : new Plan.Sort(input, window.order()), count, 0)
                : new Plan.FirstRows(input, window.partition(), window.order(), count);
        if (count > 1) {
            return window.withInputs(List.of(first));
        }
        List<Expr> columns = new ArrayList<>(first.outputs());
        columns.add(new Expr.Constant(Value.ofWord(Type.BIGINT, 1)));
        return new Plan.Project(first, window.outputs(), columns);
    }
}
