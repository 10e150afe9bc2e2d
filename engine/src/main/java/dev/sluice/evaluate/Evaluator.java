package dev.sluice.evaluate;

import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;

/** Computes one expression for batch after batch, on one thread. */
public interface Evaluator {
    /** The result is valid until the next call, and for no longer than the batch. */
    Vector evaluate(Batch batch);
}
