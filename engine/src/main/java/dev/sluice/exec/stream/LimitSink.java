package dev.sluice.exec.stream;

import dev.sluice.exec.pipeline.EnoughRows;
import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * LIMIT and OFFSET: keeps the first rows in morsel order, and is then read as a source. Morsels are claimed in order and
 * each runs until it ends or has enough by itself, so once enough rows are in, no unclaimed morsel can matter.
 */
public final class LimitSink extends NumberedSource implements Sink {
    private final List<Type> types;
    private final long offset;
    private final long end;
    private final MemoryAccount memory;
    private final Map<Integer, RowBuffer> morsels = new TreeMap<>();
    private final AtomicLong collected = new AtomicLong();
    private final List<Slice> slices = new ArrayList<>();

    private record Slice(RowBuffer rows, int from, int to) {}

    public LimitSink(List<Type> types, long offset, long end, MemoryAccount memory) {
        this.types = types;
        this.offset = offset;
        this.end = end;
        this.memory = memory;
    }

    @Override
    public boolean isSatisfied() {
        return collected.get() >= end;
    }

    @Override
    public Receiver newReceiver() {
        return new Receiver() {
            private RowBuffer rows = new RowBuffer(types, memory);
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                int count = (int) Math.min(batch.size(), end - rows.size());
                rows.append(new Batch(batch.columns(), count));
                collected.addAndGet(count);
                if (rows.size() == end) {
                    endMorsel();
                    throw new EnoughRows();
                }
            }

            @Override
            public void endMorsel() {
                if (rows.size() > 0) {
                    synchronized (morsels) {
                        morsels.put(morsel, rows);
                    }
                    rows = new RowBuffer(types, memory);
                }
            }
        };
    }

    @Override
    public void finish(Workers workers) {
        long before = 0;
        for (RowBuffer rows : morsels.values()) {
            int to = Math.clamp(end - before, 0, rows.size());
            for (long from = Math.max(offset - before, 0); from < to; from += MORSEL_ROWS) {
                slices.add(new Slice(rows, (int) from, (int) Math.min(to, from + MORSEL_ROWS)));
            }
            before += rows.size();
        }
    }

    @Override
    protected int morselCount() {
        return slices.size();
    }

    @Override
    protected MorselReader newMorselReader() {
        return (morsel, consumer) -> {
            Slice slice = slices.get(morsel);
            slice.rows().forEachBatch(slice.from(), slice.to(), consumer);
        };
    }
}
