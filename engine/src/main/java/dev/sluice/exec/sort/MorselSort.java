package dev.sluice.exec.sort;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.vector.Batch;

/** Sorts each morsel by itself, for input whose morsels already keep together the rows that must meet. */
public record MorselSort(SortSpec spec) implements Transform {
    @Override
    public Receiver attach(Receiver next) {
        RunBuilder builder = new RunBuilder(spec);
        return new Relay(next) {
            @Override
            public void beginMorsel(int number) {
                builder.beginMorsel(number);
                next.beginMorsel(number);
            }

            @Override
            public void accept(Batch batch) {
                builder.add(batch);
            }

            @Override
            public void endMorsel() {
                builder.drain(next::accept);
                next.endMorsel();
            }
        };
    }
}
