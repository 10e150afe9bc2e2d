package dev.sluice.exec.pipeline;

import dev.sluice.vector.Batch;
import java.util.function.Consumer;

/** The start of a pipeline: rows cut into morsels, which workers claim as they finish earlier ones. */
public interface Source {
    /** Called on the worker's own thread. */
    Reader newReader();

    /** One worker's cursor. */
    interface Reader {
        int NO_MORSEL = -1;

        /** Claims the next morsel. Over all readers they are numbered from 0, in row order and without gaps. */
        int nextMorsel();

        /** Pushes the claimed morsel's rows, in batches of at least one. */
        void readMorsel(Consumer<Batch> consumer);
    }
}
