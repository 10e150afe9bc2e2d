package dev.sluice.exec.stream;

import dev.sluice.evaluate.Projection;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import java.util.List;

/** Computes one expression for each column that it passes on. */
public record ProjectTransform(List<Expr> expressions, List<Symbol> layout) implements Transform {
    @Override
    public Receiver attach(Receiver next) {
        Projection projection = new Projection(expressions, layout);
        return new Relay(next) {
            @Override
            public void accept(Batch batch) {
                next.accept(projection.apply(batch));
            }
        };
    }
}
