package dev.sluice.exec.stream;

import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.Booleans;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Runs a {@link Plan.Removal}, and counts the rows that the statement changes. */
public record RemovalTransform(Plan.Removal removal, List<Symbol> layout, LongAdder changed) implements Transform {
    @Override
    public Receiver attach(Receiver next) {
        int locatorColumn = Symbol.indexIn(layout, removal.locator());
        int addsColumn = Symbol.indexIn(layout, removal.adds());
        BatchSelector selector = new BatchSelector(layout.size());
        long[] locators = new long[Batch.MAX_ROWS];
        boolean[] first = new boolean[Batch.MAX_ROWS];
        int[] rows = new int[Batch.MAX_ROWS];
        return new Relay(next) {
            @Override
            public void accept(Batch batch) {
                changed.add(batch.size() - remove(batch.column(locatorColumn), batch.size(), locators, first));
                int count = Booleans.selectTrue(batch.column(addsColumn), batch.size(), rows);
                if (count > 0) {
                    next.accept(count == batch.size() ? batch : selector.select(batch, rows, count));
                }
            }
        };
    }

    /** Tells how many of the rows had been removed already. */
    private int remove(Vector column, int size, long[] locators, boolean[] first) {
        WordVector values = (WordVector) column.values();
        long[] words = values.words();
        int[] ids = column.ids();
        int count = 0;
        for (int row = 0; row < size; row++) {
            locators[count] = words[ids[row]];
            count += values.isNull(ids[row]) ? 0 : 1;
        }
        if (count > 0) {
            removal.write().remove(locators, count, first);
        }
        int repeated = 0;
        for (int i = 0; i < count; i++) {
            repeated += first[i] ? 0 : 1;
        }
        if (repeated > 0 && removal.ifRepeated() != null) {
            throw SluiceException.data(removal.ifRepeated());
        }
        return repeated;
    }
}
