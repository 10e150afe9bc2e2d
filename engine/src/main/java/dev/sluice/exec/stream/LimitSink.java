package dev.sluice.exec.stream;

import dev.sluice.exec.pipeline.EnoughRows;
import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Rows;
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
    private final Map<Integer, RowSpool> morsels = new TreeMap<>();
    private final AtomicLong collected = new AtomicLong();
    private final List<Slice> slices = new ArrayList<>();

    private record Slice(RowSpool rows, long from, long to) {}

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
            private RowSpool rows = new RowSpool(types, memory);
            private int morsel;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
            }

            @Override
            public void accept(Batch batch) {
                int count = (int) Math.min(batch.size(), end - rows.rows());
                rows.append(new Batch(batch.columns(), count));
                collected.addAndGet(count);
                if (rows.rows() == end) {
                    endMorsel();
                    throw new EnoughRows();
                }
            }

            @Override
            public void endMorsel() {
                if (rows.rows() > 0) {
                    rows.seal();
                    synchronized (morsels) {
                        morsels.put(morsel, rows);
                    }
                    rows = new RowSpool(types, memory);
                }
            }
        };
    }

    @Override
    public void finish(Workers workers) {
        long before = 0;
        for (RowSpool rows : morsels.values()) {
            long to = Math.clamp(end - before, 0, rows.rows());
            for (long from = Math.max(offset - before, 0); from < to; from += MORSEL_ROWS) {
                slices.add(new Slice(rows, from, Math.min(to, from + MORSEL_ROWS)));
            }
            before += rows.rows();
        }
    }

    @Override
    protected int morselCount() {
        return slices.size();
    }

    @Override
    protected MorselReader newMorselReader() {
        SpoolReader reader = new SpoolReader(types, memory);
        BatchSelector selector = new BatchSelector(types.size());
        int[] range = new int[Batch.MAX_ROWS];
        return (morsel, consumer) -> {
            Slice slice = slices.get(morsel);
            reader.open(
                    slice.rows(),
                    slice.rows().blockOf(slice.from()),
                    slice.rows().blockOf(slice.to() - 1) + 1);
            reader.forEachRemaining(batch -> {
                int first = Math.clamp(slice.from() - reader.batchStart(), 0, batch.size());
                int count = Math.clamp(slice.to() - reader.batchStart(), 0, batch.size()) - first;
                if (count > 0) {
                    consumer.accept(
                            count == batch.size()
                                    ? batch
                                    : selector.select(batch, Rows.range(first, count, range), count));
                }
            });
        };
    }
}
