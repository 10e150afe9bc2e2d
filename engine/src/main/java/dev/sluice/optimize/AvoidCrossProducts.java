package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Reorders a run of inner joins in which one has no equality, as in {@code FROM a, b, c WHERE a.x = c.x AND b.y = c.y},
 * so that each table joins one that it is connected to. Otherwise the written order stays.
 */
final class AvoidCrossProducts {
    private final List<Plan> tables = new ArrayList<>();
    private final List<Expr> conditions = new ArrayList<>();
    private boolean hasCrossProduct;

    private AvoidCrossProducts() {}

    static Plan apply(Plan plan) {
        if (!isInnerJoin(plan)) {
            return Rewrites.mapInputs(plan, AvoidCrossProducts::apply);
        }
        AvoidCrossProducts run = new AvoidCrossProducts();
        Plan asWritten = run.collect(plan);
        return run.hasCrossProduct && run.tables.size() > 2 ? run.reorder(plan.outputs()) : asWritten;
    }

    private static boolean isInnerJoin(Plan plan) {
        return plan instanceof Plan.Join join
                && join.kind() == Plan.JoinKind.INNER
                && join.keys().isEmpty();
    }

    private Plan collect(Plan plan) {
        if (!isInnerJoin(plan)) {
            tables.add(apply(plan));
            return tables.getLast();
        }
        Plan.Join join = (Plan.Join) Rewrites.mapInputs(plan, this::collect);
        conditions.addAll(join.conditions());
        hasCrossProduct |= !equates(join.conditions(), new HashSet<>(join.left().outputs()), join.right());
        return join;
    }

    private Plan reorder(List<Symbol> outputs) {
        Plan joined = tables.removeFirst();
        while (!tables.isEmpty()) {
            Set<Symbol> columns = new HashSet<>(joined.outputs());
            Plan next = tables.remove(nextTable(columns));
            List<Expr> safe = conditions.stream().filter(Rewrites::isSafe).toList();
            // Conditions that can fail wait for the last join, unless this one would have no key without them.
            boolean takesAll =
                    tables.isEmpty() || (!equates(safe, columns, next) && equates(conditions, columns, next));
            columns.addAll(next.outputs());
            Predicate<Expr> ready = test -> (takesAll || Rewrites.isSafe(test)) && columns.containsAll(test.symbols());
            joined = Plans.join(
                    Plan.JoinKind.INNER,
                    joined,
                    next,
                    conditions.stream().filter(ready).toList());
            conditions.removeIf(ready);
        }
        return Plans.select(joined, outputs);
    }

    /** The first table that an equality connects to these columns, or else any condition, or else just the first. */
    private int nextTable(Set<Symbol> columns) {
        List<Expr> touching = conditions.stream()
                .filter(test -> !Collections.disjoint(columns, test.symbols()))
                .toList();
        for (int i = 0; i < tables.size(); i++) {
            if (equates(touching, columns, tables.get(i))) {
                return i;
            }
        }
        Set<Symbol> mentioned = Exprs.symbols(touching);
        for (int i = 0; i < tables.size(); i++) {
            if (!Collections.disjoint(mentioned, tables.get(i).outputs())) {
                return i;
            }
        }
        return 0;
    }

    private static boolean equates(List<Expr> tests, Set<Symbol> left, Plan table) {
        Set<Symbol> right = new HashSet<>(table.outputs());
        return tests.stream().anyMatch(test -> ExtractJoinKeys.keyOf(test, left, right) != null);
    }
}
