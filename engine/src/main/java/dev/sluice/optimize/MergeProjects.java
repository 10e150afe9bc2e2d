package dev.sluice.optimize;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Makes one projection of two in a row, unless something would be computed twice, and drops any that changes nothing. */
final class MergeProjects {
    private MergeProjects() {}

    static Plan apply(Plan plan) {
        return Rewrites.bottomUp(plan, node -> {
            // An aggregate finds its columns by symbol, whatever their order and whatever else is there.
            if (node instanceof Plan.Aggregate aggregate
                    && aggregate.input() instanceof Plan.Project below
                    && onlySelects(below)) {
                return aggregate.withInputs(below.inputs());
            }
            if (!(node instanceof Plan.Project project)) {
                return node;
            }
            Plan.Project merged = project.input() instanceof Plan.Project inner ? merge(project, inner) : project;
            boolean identity = onlySelects(merged)
                    && merged.outputs().equals(merged.input().outputs());
            return identity ? merged.input() : merged;
        });
    }

    private static boolean onlySelects(Plan.Project project) {
        return project.outputs().equals(project.expressions());
    }

    private static Plan.Project merge(Plan.Project outer, Plan.Project inner) {
        Map<Symbol, Expr> definitions = Rewrites.definitions(inner);
        Set<Symbol> used = new HashSet<>();
        Predicate<Expr> computedAgain = part -> part instanceof Symbol symbol
                && !definitions.getOrDefault(symbol, symbol).children().isEmpty()
                && !used.add(symbol);
        List<Expr> expressions = new ArrayList<>();
        for (Expr expression : outer.expressions()) {
            Expr inlined = Rewrites.inline(expression, definitions);
            if (inlined == null || expression.anyMatch(computedAgain)) {
                return outer;
            }
            expressions.add(inlined);
        }
        return new Plan.Project(inner.input(), outer.outputs(), expressions);
    }
}
