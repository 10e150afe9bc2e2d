package dev.sluice.exec.stream;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.table.Insertion;
import dev.sluice.vector.Batch;

/** Writes each morsel as a part of an insertion, so that the table keeps the order of the rows. */
public record InsertSink(Insertion insertion) implements Sink {
    @Override
    public Receiver newReceiver() {
        Insertion.Writer writer = insertion.newWriter();
        return new Receiver() {
            @Override
            public void beginMorsel(int number) {
                writer.beginPart(number);
            }

            @Override
            public void accept(Batch batch) {
                writer.append(batch);
            }

            @Override
            public void endMorsel() {
                writer.endPart();
            }
        };
    }
}
