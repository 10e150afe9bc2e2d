package dev.sluice.exec.stream;

import dev.sluice.evaluate.FilterChain;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Selector;
import java.util.List;

/** Passes on the rows that meet all conditions, as views. */
public record FilterTransform(List<Expr> conditions, List<Symbol> layout) implements Transform {
    @Override
    public Receiver attach(Receiver next) {
        FilterChain chain = new FilterChain(conditions, layout, layout);
        Selector[] selectors = Selector.array(layout.size());
        return new Relay(next) {
            @Override
            public void accept(Batch batch) {
                Batch passed = chain.apply(
                        batch.size(),
                        (column, rows, count) -> count == batch.size()
                                ? batch.column(column)
                                : selectors[column].select(batch.column(column), rows, count));
                if (passed.size() > 0) {
                    next.accept(passed);
                }
            }
        };
    }
}
