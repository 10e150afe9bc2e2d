package dev.sluice.expression;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the columns that a plan uses but does not produce: those of the queries around it. They stand only in filters,
 * projections and join conditions, and only until the plan is unnested. An instance remembers its answers.
 */
public final class Correlations {
    private final IdentityHashMap<Plan, Set<Symbol>> known = new IdentityHashMap<>();

    /** In order of first use. */
    public Set<Symbol> of(Plan plan) {
        Set<Symbol> free = known.get(plan);
        if (free == null) {
            free = Exprs.symbols(Plans.expressionsOf(plan));
            if (plan instanceof Plan.TableScan) {
                free.clear();
            }
            for (Plan input : plan.inputs()) {
                free.addAll(of(input));
            }
            for (int i = 0; i < plan.inputs().size() && !free.isEmpty(); i++) {
                plan.inputs().get(i).outputs().forEach(free::remove);
            }
            known.put(plan, free);
        }
        return free;
    }

    public boolean isCorrelated(Plan plan) {
        return !of(plan).isEmpty();
    }

    /** The plan with outer columns replaced by their definitions. */
    public Plan substitute(Plan plan, Map<Symbol, Expr> definitions) {
        if (Collections.disjoint(definitions.keySet(), of(plan))) {
            return plan;
        }
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        inputs.replaceAll(input -> substitute(input, definitions));
        List<Expr> own = Exprs.substitute(Plans.expressionsOf(plan), definitions);
        if (plan instanceof Plan.Filter) {
            return new Plan.Filter(inputs.getFirst(), own);
        }
        if (plan instanceof Plan.Project) {
            return new Plan.Project(inputs.getFirst(), plan.outputs(), own);
        }
        return plan instanceof Plan.Join join
                ? new Plan.Join(join.kind(), inputs.get(0), inputs.get(1), join.keys(), own, join.outputs())
                : plan.withInputs(inputs);
    }
}
