package dev.sluice.exec.pipeline;

import dev.sluice.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * Stands where one operator's rows go to the next, in a plan that is being profiled. A worker's time is first all put
 * down to the operator that its rows start in; each meter then moves what is spent behind it on to the next operator.
 */
public record Meter(Tally producer, Tally consumer) implements Transform {
    /** The rows that an operator gave, and the time that all threads spent in it. */
    public record Tally(LongAdder rows, LongAdder nanos) {
        public Tally() {
            this(new LongAdder(), new LongAdder());
        }
    }

    /** Puts time down to the operator that the step at {@code place} belongs to; past the last, to the sink's. */
    static void charge(List<Transform> transforms, int place, long nanos) {
        Tally owner = null;
        for (int i = 0; i < transforms.size(); i++) {
            if (transforms.get(i) instanceof Meter meter) {
                owner = i < place ? meter.consumer : meter.producer;
                if (i >= place) {
                    break;
                }
            }
        }
        if (owner != null) {
            owner.nanos().add(nanos);
        }
    }

    @Override
    public Receiver attach(Receiver next) {
        return new Receiver() {
            @Override
            public void beginMorsel(int number) {
                timed(() -> next.beginMorsel(number));
            }

            @Override
            public void accept(Batch batch) {
                producer.rows().add(batch.size());
                timed(() -> next.accept(batch));
            }

            @Override
            public void endMorsel() {
                timed(next::endMorsel);
            }

            @Override
            public void finish() {
                timed(next::finish);
            }
        };
    }

    private void timed(Runnable downstream) {
        long start = System.nanoTime();
        try {
            downstream.run();
        } finally {
            long nanos = System.nanoTime() - start;
            producer.nanos().add(-nanos);
            consumer.nanos().add(nanos);
        }
    }
}
