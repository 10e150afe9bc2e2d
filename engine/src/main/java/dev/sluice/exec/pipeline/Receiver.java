package dev.sluice.exec.pipeline;

import dev.sluice.vector.Batch;
import java.util.function.Consumer;

/** One worker's end of a transform or a sink. It is given each morsel's batches between a begin and an end. */
public interface Receiver {
    /** A receiver to which morsels do not matter. */
    static Receiver of(Consumer<Batch> accept, Runnable finish) {
        return new Receiver() {
            @Override
            public void accept(Batch batch) {
                accept.accept(batch);
            }

            @Override
            public void finish() {
                finish.run();
            }
        };
    }

    /** Morsels are numbered from 0 in the order of their rows, without gaps over all workers. */
    default void beginMorsel(int number) {}

    /** Takes a batch of at least one row. */
    void accept(Batch batch);

    default void endMorsel() {}

    /** This worker has no more morsels. Others may still be running. */
    default void finish() {}
}
