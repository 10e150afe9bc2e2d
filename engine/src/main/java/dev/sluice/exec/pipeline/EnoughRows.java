package dev.sluice.exec.pipeline;

/** Thrown by a sink that is satisfied, to end a worker's morsel at once: behind a join it can be almost endless. */
public final class EnoughRows extends RuntimeException {
    public EnoughRows() {
        super(null, null, false, false);
    }
}
