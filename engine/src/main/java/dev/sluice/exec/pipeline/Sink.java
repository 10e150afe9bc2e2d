package dev.sluice.exec.pipeline;

/** The end of a pipeline: each worker fills its own receiver, and then the sink puts their work together. */
public interface Sink {
    /** Called on the worker's own thread. */
    Receiver newReceiver();

    /** Called once, after every receiver has finished. */
    default void finish(Workers workers) {}

    /** Whether further morsels can no longer change the result, as under a LIMIT that is met. */
    default boolean isSatisfied() {
        return false;
    }
}
