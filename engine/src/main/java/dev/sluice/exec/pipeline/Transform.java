package dev.sluice.exec.pipeline;

import java.util.Optional;

/** A step of a pipeline that passes batches on as they come. */
public interface Transform {
    /** Makes one worker's receiver, which feeds {@code next}. */
    Receiver attach(Receiver next);

    /** Hears, before anything runs, that later steps count on what one morsel gives staying in one morsel. */
    default void keepMorselsWhole() {}

    /** Rows that it can only give once all input has passed, such as an outer join's unmatched ones. */
    default Optional<Source> remainder(Workers workers) {
        return Optional.empty();
    }
}
