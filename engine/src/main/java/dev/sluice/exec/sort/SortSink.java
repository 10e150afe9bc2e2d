package dev.sluice.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Source;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A sort, with or without a limit. Workers sort their rows into spooled runs; afterwards each morsel of the source is a
 * range of keys, merged from all runs. Rows with equal keys keep the order of the input. The source can be read once,
 * and closing the account frees everything.
 */
public final class SortSink implements Sink, Source {
    private final SortSpec spec;
    private List<Run> runs = new ArrayList<>();
    private @Nullable RangeCutter cutter;
    private int morsels;

    private record Morsel(int number, List<KeyRange> ranges) {}

    public SortSink(SortSpec spec) {
        this.spec = spec;
    }

    @Override
    public Receiver newReceiver() {
        RunBuilder builder = new RunBuilder(spec);
        return new Receiver() {
            @Override
            public void beginMorsel(int number) {
                builder.beginMorsel(number);
            }

            @Override
            public void accept(Batch batch) {
                builder.add(batch);
            }

            @Override
            public void finish() {
                addRuns(builder.takeRuns());
            }
        };
    }

    private synchronized void addRuns(List<Run> built) {
        runs.addAll(built);
    }

    @Override
    public boolean isSatisfied() {
        return spec.limit() == 0;
    }

    @Override
    public void finish(Workers workers) {
        runs = new ArrayList<>(RangeMerger.reduce(runs, spec, workers::forEach));
        cutter = new RangeCutter(runs, spec);
    }

    private synchronized Morsel claim() {
        List<KeyRange> ranges = requireNonNull(cutter).nextMorsel();
        return new Morsel(ranges.isEmpty() ? Reader.NO_MORSEL : morsels++, ranges);
    }

    @Override
    public Reader newReader() {
        return new Reader() {
            private List<KeyRange> ranges = List.of();
            private @Nullable RangeMerger merger;

            @Override
            public int nextMorsel() {
                Morsel morsel = claim();
                ranges = morsel.ranges();
                if (ranges.isEmpty() && merger != null) {
                    merger.close();
                }
                return morsel.number();
            }

            @Override
            public void readMorsel(Consumer<Batch> consumer) {
                if (merger == null) {
                    merger = new RangeMerger(runs, spec);
                }
                merger.merge(ranges, spec.withoutMorsel(consumer));
            }
        };
    }

    /** Frees the runs before the account is closed, which also lets go of their arrays. */
    public void clear() {
        runs.forEach(Run::clear);
        runs.clear();
    }
}
