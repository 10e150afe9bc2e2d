package dev.sluice.exec.sort;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.rows.RowBuffer;
import dev.sluice.spool.SpoolReader;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSlicer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Merges key ranges for one worker. It reads each run's part from front to back and sorts them together: the keys of a
 * range are close and fit the cache, so that takes few radix passes however many runs there are.
 */
final class RangeMerger implements AutoCloseable {
    private final List<Run> runs;
    private final long limit;
    private final SpoolReader reader;
    private final BatchSlicer slicer;
    private final RowBuffer together;
    private final RowSorter sorter;

    /** Of the range being merged: how many more rows are within the limit. */
    private long wanted;

    RangeMerger(List<Run> runs, SortSpec spec) {
        this.runs = runs;
        limit = spec.limit();
        reader = new SpoolReader(spec.storedTypes(), spec.memory());
        slicer = new BatchSlicer(spec.storedTypes().size());
        together = new RowBuffer(spec.storedTypes(), spec.memory());
        sorter = new RowSorter(spec.keysThenMorsel(), spec.memory());
    }

    /** Merges runs on this thread alone, and frees them. */
    static void drain(List<Run> runs, SortSpec spec, Consumer<Batch> consumer) {
        RangeCutter cutter = new RangeCutter(runs, spec);
        try (RangeMerger merger = new RangeMerger(runs, spec)) {
            for (List<KeyRange> next = cutter.nextMorsel(); !next.isEmpty(); next = cutter.nextMorsel()) {
                merger.merge(next, consumer);
            }
        }
        runs.forEach(Run::clear);
    }

    /**
     * Merges neighbouring runs until the rest can be merged at once.
     *
     * @param forEach runs so many numbered tasks
     */
    static List<Run> reduce(List<Run> runs, SortSpec spec, BiConsumer<Integer, IntConsumer> forEach) {
        int maxRuns = spec.maxRuns();
        if (runs.size() <= maxRuns) {
            return runs;
        }
        Run[] merged = new Run[Math.max(Math.ceilDiv(runs.size(), maxRuns), Math.min(spec.threads(), maxRuns))];
        forEach.accept(merged.length, i -> {
            int from = (int) ((long) i * runs.size() / merged.length);
            int to = (int) ((i + 1L) * runs.size() / merged.length);
            Run.Writer writer = new Run.Writer(spec);
            drain(runs.subList(from, to), spec, writer::append);
            merged[i] = writer.finish();
        });
        return reduce(List.of(merged), spec, forEach);
    }

    /** Hands over the ranges' rows in order, as far as they are within the sort's limit. */
    void merge(List<KeyRange> ranges, Consumer<Batch> consumer) {
        for (KeyRange range : ranges) {
            if (Thread.currentThread().isInterrupted()) {
                throw SluiceException.stopped(new InterruptedException());
            }
            wanted = limit - range.rowsBefore();
            if (range.parts().size() == 1) {
                read(range.parts().getFirst(), batch -> passWanted(batch, consumer));
            } else {
                range.parts().forEach(part -> read(part, together::append));
                sorter.forEachBatch(together, Math.max(0, wanted), consumer);
                together.clear();
            }
        }
    }

    private void passWanted(Batch batch, Consumer<Batch> consumer) {
        if (wanted > 0) {
            consumer.accept(new Batch(batch.columns(), (int) Math.min(wanted, batch.size())));
            wanted -= batch.size();
        }
    }

    private void read(KeyRange.Part part, Consumer<Batch> consumer) {
        reader.open(runs.get(part.run()).rows(), part.fromBlock(), part.toBlock());
        for (int block = part.fromBlock(); block < part.toBlock(); block++) {
            Batch piece = requireNonNull(reader.next());
            int from = block == part.fromBlock() && part.from() != null
                    ? part.from().rowsBefore(piece, part.run())
                    : 0;
            int to = block == part.toBlock() - 1 && part.to() != null
                    ? part.to().rowsBefore(piece, part.run())
                    : piece.size();
            wanted -= from;
            if (from < to) {
                consumer.accept(slicer.slice(piece, from, to));
            }
        }
    }

    @Override
    public void close() {
        reader.close();
        sorter.free();
    }
}
