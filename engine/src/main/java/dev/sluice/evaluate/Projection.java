package dev.sluice.evaluate;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.List;

/** Several expressions over the same batch, for one thread. */
public final class Projection {
    private final Evaluator[] evaluators;
    private final Vector[] results;

    public Projection(List<Expr> expressions, List<Symbol> layout) {
        evaluators = Evaluators.compileAll(expressions, layout);
        results = new Vector[evaluators.length];
    }

    /** The result is valid until the next call, and for no longer than the batch. */
    public Batch apply(Batch batch) {
        for (int i = 0; i < evaluators.length; i++) {
            results[i] = evaluators[i].evaluate(batch);
        }
        return new Batch(results, batch.size());
    }
}
