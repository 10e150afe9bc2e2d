package dev.sluice.exec.stream;

import dev.sluice.evaluate.FilterChain;
import dev.sluice.exec.pipeline.Source;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReader;
import dev.sluice.vector.Batch;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads a table, decoding each column only for the rows that the filters before it have left. */
public record ScanSource(
        Scan scan, List<Symbol> columns, List<Expr> filters, Supplier<List<Expr>> optionalFilters, List<Symbol> outputs)
        implements Source {
    @Override
    public Reader newReader() {
        ScanReader reader = scan.newReader();
        FilterChain chain = new FilterChain(filters, optionalFilters.get(), columns, outputs);
        FilterChain.Columns read = reader::read;
        return new Reader() {
            @Override
            public int nextMorsel() {
                int morsel = reader.nextMorsel();
                return morsel == ScanReader.NO_MORSEL ? NO_MORSEL : morsel;
            }

            @Override
            public void readMorsel(Consumer<Batch> consumer) {
                for (int size = reader.nextBatch(); size > 0; size = reader.nextBatch()) {
                    Batch batch = chain.apply(size, read);
                    if (batch.size() > 0) {
                        consumer.accept(batch);
                    }
                }
            }
        };
    }
}
