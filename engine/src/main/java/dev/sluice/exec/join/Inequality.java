package dev.sluice.exec.join;

import dev.sluice.plan.Expr;
import java.util.ArrayList;
import java.util.List;

/**
 * A condition that compares a column or safe expression of the build side with one of the probe side.
 *
 * @param buildAbove whether it needs the build value to be the greater; equal values are left to the condition itself
 */
record Inequality(Expr build, Expr probe, boolean buildAbove) {
    static List<Inequality> allIn(JoinSpec spec) {
        List<Inequality> found = new ArrayList<>();
        for (Expr condition : spec.conditions()) {
            if (condition instanceof Expr.Call call
                    && List.of("<", "<=", ">", ">=").contains(call.function().name())) {
                Expr left = call.children().get(0);
                Expr right = call.children().get(1);
                boolean leftAbove = call.function().name().startsWith(">");
                if (isOver(left, spec.build()) && isOver(right, spec.probe())) {
                    found.add(new Inequality(left, right, leftAbove));
                } else if (isOver(right, spec.build()) && isOver(left, spec.probe())) {
                    found.add(new Inequality(right, left, !leftAbove));
                }
            }
        }
        return found;
    }

    private static boolean isOver(Expr expr, JoinSide side) {
        return Ranker.canRank(expr.type())
                && expr.isDeterministic()
                && side.layout().containsAll(expr.symbols());
    }
}
