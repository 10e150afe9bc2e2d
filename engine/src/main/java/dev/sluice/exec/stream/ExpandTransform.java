package dev.sluice.exec.stream;

import dev.sluice.evaluate.Evaluator;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Passes each batch on once for each list of columns and constants, as views. */
public record ExpandTransform(List<List<Expr>> copies, List<Symbol> layout) implements Transform {
    @Override
    public Receiver attach(Receiver next) {
        // Operators remember what they worked out for a dictionary, so equal constants share theirs.
        Map<Expr, Evaluator> compiled = new HashMap<>();
        List<Evaluator[]> projections = copies.stream()
                .map(copy -> copy.stream()
                        .map(value -> compiled.computeIfAbsent(value, _ -> Evaluators.compile(value, layout)))
                        .toArray(Evaluator[]::new))
                .toList();
        Vector[] columns = new Vector[copies.getFirst().size()];
        return new Relay(next) {
            @Override
            public void accept(Batch batch) {
                for (Evaluator[] projection : projections) {
                    for (int i = 0; i < columns.length; i++) {
                        columns[i] = projection[i].evaluate(batch);
                    }
                    next.accept(new Batch(columns, batch.size()));
                }
            }
        };
    }
}
