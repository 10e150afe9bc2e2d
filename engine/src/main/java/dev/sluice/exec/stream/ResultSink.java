package dev.sluice.exec.stream;

import dev.sluice.error.SluiceException;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Hands a query's rows to its consumer in morsel order, one call at a time. The worker whose morsel is due passes its
 * batches straight on; the others keep a bounded amount and then wait for their turn.
 */
public final class ResultSink implements Sink {
    private static final long MAX_WAITING_BYTES = 4 << 20;

    private final List<Type> types;
    private final Consumer<Batch> consumer;
    private final MemoryAccount memory;
    private final Object turn = new Object();
    private final Set<Integer> endedEmpty = new HashSet<>();
    private volatile int due;

    public ResultSink(List<Type> types, Consumer<Batch> consumer, MemoryAccount memory) {
        this.types = types;
        this.consumer = consumer;
        this.memory = memory;
    }

    @Override
    public Receiver newReceiver() {
        return new Receiver() {
            private final RowBuffer waiting = new RowBuffer(types, memory);
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                if (due != morsel && waiting.bytes() < MAX_WAITING_BYTES) {
                    waiting.append(batch);
                } else {
                    deliverWaiting();
                    consumer.accept(batch);
                }
            }

            @Override
            public void endMorsel() {
                if (waiting.size() > 0) {
                    deliverWaiting();
                }
                pass(morsel);
            }

            private void deliverWaiting() {
                awaitTurn(morsel);
                if (waiting.size() > 0) {
                    waiting.forEachBatch(consumer);
                    waiting.clear();
                }
            }
        };
    }

    private void awaitTurn(int morsel) {
        synchronized (turn) {
            while (due != morsel) {
                try {
                    turn.wait();
                } catch (InterruptedException e) {
                    throw SluiceException.stopped(e);
                }
            }
        }
    }

    /** A morsel with nothing left to deliver need not wait for its turn. */
    private void pass(int morsel) {
        synchronized (turn) {
            endedEmpty.add(morsel);
            int next = due;
            while (endedEmpty.remove(next)) {
                next++;
            }
            due = next;
            turn.notifyAll();
        }
    }
}
