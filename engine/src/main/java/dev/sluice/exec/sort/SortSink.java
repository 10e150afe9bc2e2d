package dev.sluice.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryPool;
import dev.sluice.rows.RowBuffer;
import dev.sluice.spi.Resources;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY, with or without a limit. Workers sort their rows into runs; afterwards each morsel of the source is one range
 * of keys, merged from all runs. Rows with equal keys keep the order of the input.
 */
public final class SortSink extends NumberedSource implements Sink, AutoCloseable {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    /** Sorting a run takes a few times its size for a while, and all workers may do so at once. */
    private static final int BUDGET_SHARES_PER_THREAD = 16;

    private static final long MIN_RUN_BYTES = 1 << 20;

    private final SortSpec spec;
    private final List<RowBuffer> runs = new ArrayList<>();
    private @Nullable KeyRanges ranges;

    /** @param limit how many of the first rows are wanted, or {@link #NO_LIMIT} */
    public SortSink(List<Type> types, List<SortColumn> keys, long limit, Resources resources) {
        MemoryPool pool = resources.memory();
        long runBytes = Math.max(MIN_RUN_BYTES, pool.limit() / resources.threads() / BUDGET_SHARES_PER_THREAD);
        spec = new SortSpec(types, keys, limit, runBytes, pool.open("an ORDER BY"));
    }

    @Override
    public Receiver newReceiver() {
        return new RunBuilder(spec, this::addRuns);
    }

    private synchronized void addRuns(List<RowBuffer> built) {
        runs.addAll(built);
    }

    @Override
    public boolean isSatisfied() {
        return spec.limit() == 0;
    }

    @Override
    public void finish(Workers workers) {
        KeyRanges chosen = new KeyRanges(runs, spec);
        if (chosen.count() > 1) {
            workers.forEach(runs.size(), chosen::locateCuts);
        }
        ranges = chosen;
    }

    @Override
    protected int morselCount() {
        return requireNonNull(ranges).count();
    }

    @Override
    protected MorselReader newMorselReader() {
        RangeMerger merger = new RangeMerger(runs, requireNonNull(ranges), spec);
        Vector[] columns = new Vector[spec.types().size()];
        return (morsel, consumer) -> merger.merge(morsel, batch -> {
            System.arraycopy(batch.columns(), 0, columns, 0, columns.length);
            consumer.accept(new Batch(columns, batch.size()));
        });
    }

    @Override
    public void close() {
        runs.forEach(RowBuffer::clear);
        runs.clear();
        spec.memory().close();
    }
}
