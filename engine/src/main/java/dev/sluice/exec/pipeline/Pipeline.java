package dev.sluice.exec.pipeline;

import dev.sluice.vector.Batch;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** A source, transforms and a sink, run on all workers. */
public record Pipeline(Source source, List<Transform> transforms, Sink sink) {
    public void run(Workers workers) {
        long time = workers.busyNanos();
        int morsels = source instanceof Funnel funnel ? funnel.end() : drain(source, 0, 0, workers);
        time = charge(0, time, workers);
        for (int i = 0; i < transforms.size() && !sink.isSatisfied(); i++) {
            Optional<Source> remainder = transforms.get(i).remainder(workers);
            if (remainder.isPresent()) {
                morsels += drain(remainder.get(), i + 1, morsels, workers);
                time = charge(i, time, workers);
            }
        }
        sink.finish(workers);
        charge(transforms.size(), time, workers);
    }

    /** Tells any meters which step the time since {@code start} began in, and returns the time now. */
    private long charge(int step, long start, Workers workers) {
        long now = workers.busyNanos();
        Meter.charge(transforms, step, now - start);
        return now;
    }

    /** Pushes a source through the transforms from {@code firstTransform} on, and tells how many morsels it had. */
    private int drain(Source from, int firstTransform, int firstMorsel, Workers workers) {
        AtomicInteger morsels = new AtomicInteger();
        workers.runOnAll(() -> {
            Source.Reader reader = from.newReader();
            int morsel = nextMorsel(reader);
            if (morsel == Source.Reader.NO_MORSEL) {
                return;
            }
            Receiver head = connect(firstTransform, workers);
            try {
                for (; morsel != Source.Reader.NO_MORSEL; morsel = nextMorsel(reader)) {
                    workers.checkNotStopped();
                    morsels.incrementAndGet();
                    head.beginMorsel(firstMorsel + morsel);
                    reader.readMorsel(head::accept);
                    head.endMorsel();
                }
            } catch (EnoughRows e) {
                // The sink has closed the morsel itself.
            }
            head.finish();
        });
        return morsels.get();
    }

    private int nextMorsel(Source.Reader reader) {
        return sink.isSatisfied() ? Source.Reader.NO_MORSEL : reader.nextMorsel();
    }

    /** Checks for a stop before every step, since a join can make any number of batches of one. */
    Receiver connect(int firstTransform, Workers workers) {
        Receiver head = stoppable(sink.newReceiver(), workers);
        for (int i = transforms.size() - 1; i >= firstTransform; i--) {
            head = stoppable(transforms.get(i).attach(head), workers);
        }
        return head;
    }

    private static Receiver stoppable(Receiver receiver, Workers workers) {
        return new Relay(receiver) {
            @Override
            public void accept(Batch batch) {
                workers.checkNotStopped();
                next.accept(batch);
            }
        };
    }
}
