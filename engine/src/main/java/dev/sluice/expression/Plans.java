package dev.sluice.expression;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.List;

/** Makes the plan nodes that both the binder and the optimizer make. */
public final class Plans {
    private Plans() {}

    /** One row of no columns. */
    public static Plan oneRow() {
        return new Plan.Values(List.of(), List.of(List.of()));
    }

    public static Plan filter(Plan input, List<Expr> conditions) {
        return conditions.isEmpty() ? input : new Plan.Filter(input, conditions);
    }

    /** A join without keys that passes on every column. */
    public static Plan.Join join(Plan.JoinKind kind, Plan left, Plan right, List<Expr> conditions) {
        List<Symbol> outputs = new ArrayList<>(left.outputs());
        outputs.addAll(right.outputs());
        return new Plan.Join(kind, left, right, List.of(), conditions, outputs);
    }

    /** A union of inputs whose columns are in the order of the outputs. */
    public static Plan unionAll(List<Plan> inputs, List<Symbol> outputs) {
        return new Plan.UnionAll(inputs, inputs.stream().map(Plan::outputs).toList(), outputs);
    }

    /** New symbols of the same names and types. */
    public static List<Symbol> copiesOf(List<Symbol> columns) {
        return columns.stream()
                .map(column -> new Symbol(column.name(), column.type()))
                .toList();
    }

    /** Just these columns of the input, in this order. */
    public static Plan select(Plan input, List<Symbol> columns) {
        return input.outputs().equals(columns) ? input : new Plan.Project(input, columns, List.copyOf(columns));
    }
}
