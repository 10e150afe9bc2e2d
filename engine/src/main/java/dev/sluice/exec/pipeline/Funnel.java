package dev.sluice.exec.pipeline;

import static java.util.Objects.requireNonNull;

import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The start of a pipeline whose rows are pushed in by other pipelines, one after another. They share its receivers, so
 * that however many they are, the steps behind it see one run of morsels and keep one state for each worker.
 */
public final class Funnel implements Source {
    private final Workers workers;
    private final List<Receiver> idle = new ArrayList<>();
    private final AtomicInteger morsels = new AtomicInteger();
    private @Nullable Pipeline outlet;
    private int morselsOfEarlierInlets;

    public Funnel(Workers workers) {
        this.workers = workers;
    }

    /** Names the pipeline that has this as its source, which runs after all that feed it. */
    public void leadTo(Pipeline pipeline) {
        outlet = pipeline;
    }

    /** The sink for one of the pipelines that feed it. */
    public Sink inlet() {
        return new Sink() {
            @Override
            public Receiver newReceiver() {
                return new Relay(takeReceiver()) {
                    @Override
                    public void beginMorsel(int number) {
                        morsels.incrementAndGet();
                        next.beginMorsel(morselsOfEarlierInlets + number);
                    }

                    @Override
                    public void accept(Batch batch) {
                        next.accept(batch);
                    }

                    @Override
                    public void finish() {
                        synchronized (idle) {
                            idle.add(next);
                        }
                    }
                };
            }

            @Override
            public void finish(Workers ofInlet) {
                morselsOfEarlierInlets = morsels.get();
            }

            @Override
            public boolean isSatisfied() {
                return requireNonNull(outlet).sink().isSatisfied();
            }
        };
    }

    private Receiver takeReceiver() {
        synchronized (idle) {
            if (!idle.isEmpty()) {
                return idle.removeLast();
            }
        }
        return requireNonNull(outlet).connect(0, workers);
    }

    /** Tells the receivers that no more will come, and the caller how many morsels there were. */
    int end() {
        workers.forEach(idle.size(), i -> idle.get(i).finish());
        idle.clear();
        return morsels.get();
    }

    @Override
    public Reader newReader() {
        throw new IllegalStateException("A funnel is fed, not read");
    }
}
