package dev.sluice.evaluate;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Vector;
import java.util.List;

/** Evaluates an expression for some rows of a batch only, so that the others can raise no error and cost nothing. */
final class SubsetEvaluator {
    private final int[] columns;
    private final Vector[] used;
    private final BatchSelector selector;
    private final Evaluator evaluator;

    SubsetEvaluator(Expr expr, List<Symbol> layout) {
        List<Symbol> symbols = List.copyOf(expr.symbols());
        columns = Symbol.indexesIn(layout, symbols);
        used = new Vector[columns.length];
        selector = new BatchSelector(columns.length);
        evaluator = Evaluators.compile(expr, symbols);
    }

    /** Row {@code i} of the result belongs to row {@code rows[i]} of the batch. The rows ascend. */
    Vector evaluate(Batch batch, int[] rows, int count) {
        Batch whole = batch.pick(columns, used);
        return evaluator.evaluate(count == batch.size() ? whole : selector.select(whole, rows, count));
    }
}
