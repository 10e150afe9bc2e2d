package dev.sluice.exec.stream;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.WordVector;

/** Passes each row on as many times as one of its columns says, as views. */
public record RepeatTransform(int timesColumn, int columnCount) implements Transform {
    @Override
    public Receiver attach(Receiver next) {
        BatchSelector selector = new BatchSelector(columnCount);
        int[] rows = new int[Batch.MAX_ROWS];
        return new Relay(next) {
            @Override
            public void accept(Batch batch) {
                long[] times = ((WordVector) batch.column(timesColumn).values()).words();
                int[] ids = batch.column(timesColumn).ids();
                int count = 0;
                for (int row = 0; row < batch.size(); row++) {
                    for (long left = times[ids[row]]; left > 0; left--) {
                        rows[count++] = row;
                        if (count == rows.length) {
                            next.accept(selector.select(batch, rows, count));
                            count = 0;
                        }
                    }
                }
                if (count > 0) {
                    next.accept(selector.select(batch, rows, count));
                }
            }
        };
    }
}
