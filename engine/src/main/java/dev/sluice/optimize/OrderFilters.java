package dev.sluice.optimize;

import dev.sluice.expression.Operators;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.type.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tests cheap conditions first. Those that can fail go last and keep their order, so each stays behind its guards. */
final class OrderFilters {
    /** Against one for each operation on numbers. */
    private static final int TEXT_COST = 3;

    private OrderFilters() {}

    static Plan apply(Plan plan) {
        return Rewrites.bottomUp(plan, node -> {
            List<Expr> conditions = Rewrites.conditionsOf(node);
            if (conditions.size() < 2) {
                return node;
            }
            Map<Integer, List<Expr>> byCost = new TreeMap<>();
            for (Expr condition : conditions) {
                int rank = Rewrites.isSafe(condition) ? cost(condition) : Integer.MAX_VALUE;
                byCost.computeIfAbsent(rank, _ -> new ArrayList<>()).add(condition);
            }
            return Rewrites.withConditions(
                    node, byCost.values().stream().flatMap(List::stream).toList());
        });
    }

    private static int cost(Expr expr) {
        List<Expr> children = expr.children();
        if (children.isEmpty()) {
            return 0;
        }
        boolean text = children.getFirst().type().layout() == Layout.BYTES;
        boolean plain = expr instanceof Expr.Form || Operators.comparisonOf(expr) != null;
        int cost = (text ? TEXT_COST : 1) * (plain ? 1 : 2);
        for (Expr child : children) {
            cost += cost(child);
        }
        return cost;
    }
}
