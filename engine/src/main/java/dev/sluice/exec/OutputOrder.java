package dev.sluice.exec;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.CopyTarget.SortedColumn;
import java.util.ArrayList;
import java.util.List;

/** The order that a plan's ORDER BY gives its outputs. */
public final class OutputOrder {
    private OutputOrder() {}

    /** The sort keys up to the first that is not an output as it stands. */
    public static List<SortedColumn> of(Plan plan) {
        List<? extends Expr> outputs = plan.outputs();
        Plan node = plan;
        while (node instanceof Plan.Project || node instanceof Plan.Limit) {
            if (node instanceof Plan.Project project) {
                outputs = outputs.stream()
                        .map(output -> definitionOf(output, project))
                        .toList();
            }
            node = node.inputs().getFirst();
        }
        List<SortedColumn> order = new ArrayList<>();
        for (Plan.SortKey key : node instanceof Plan.Sort sort ? sort.keys() : List.<Plan.SortKey>of()) {
            if (!outputs.contains(key.column())) {
                break;
            }
            order.add(new SortedColumn(outputs.indexOf(key.column()), key.descending(), key.nullsFirst()));
        }
        return order;
    }

    private static Expr definitionOf(Expr output, Plan.Project project) {
        return output instanceof Symbol symbol
                ? project.expressions().get(project.outputs().indexOf(symbol))
                : output;
    }
}
