package dev.sluice.exec.pipeline;

import dev.sluice.vector.Batch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A source whose morsels are all there before it is read, and need only be handed out by number. */
public abstract class NumberedSource implements Source {
    /** Enough work to outweigh claiming it, and small enough to share out evenly. */
    public static final int MORSEL_ROWS = 32 * Batch.MAX_ROWS;

    private final AtomicInteger claimed = new AtomicInteger();

    /** Reads morsels for one worker. */
    protected interface MorselReader {
        void read(int morsel, Consumer<Batch> consumer);
    }

    protected abstract int morselCount();

    protected abstract MorselReader newMorselReader();

    @Override
    public final Reader newReader() {
        return new Reader() {
            private @Nullable MorselReader reader;
            private int morsel;

            @Override
            public int nextMorsel() {
                morsel = claimed.getAndIncrement();
                return morsel < morselCount() ? morsel : NO_MORSEL;
            }

            @Override
            public void readMorsel(Consumer<Batch> consumer) {
                if (reader == null) {
                    reader = newMorselReader();
                }
                reader.read(morsel, consumer);
            }
        };
    }
}
