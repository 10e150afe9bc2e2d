package dev.sluice.exec.sort;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's rows as sorted runs. Under a limit it merges its runs whenever they hold enough rows, keeps only those
 * that can be in the result, and from then on turns away rows that come after them.
 */
final class RunBuilder implements Receiver {
    private static final int RUN_ROWS = 256 * Batch.MAX_ROWS;

    /** Under a small limit, runs this short tighten the bound early and still outweigh the cost of a merge. */
    private static final int MIN_RUN_ROWS = 4 * Batch.MAX_ROWS;

    private final SortSpec spec;
    private final Consumer<List<RowBuffer>> destination;
    private final RowBuffer unsorted;
    private final RowSorter sorter;
    private final int runRows;
    private final Vector[] columns;
    private final BatchSelector selector;
    private final int[] selected = new int[Batch.MAX_ROWS];
    private final List<RowBuffer> runs = new ArrayList<>();
    private long rowsSinceMerge;
    private @Nullable TopBound bound;

    RunBuilder(SortSpec spec, Consumer<List<RowBuffer>> destination) {
        this.spec = spec;
        this.destination = destination;
        unsorted = spec.newBuffer();
        // A worker's morsels ascend and the sorter is stable, so a run needs no key for them.
        sorter = new RowSorter(spec.keys(), spec.memory());
        runRows = Math.clamp(spec.limit(), MIN_RUN_ROWS, RUN_ROWS);
        columns = new Vector[spec.types().size() + 1];
        selector = new BatchSelector(columns.length);
    }

    @Override
    public void beginMorsel(int number) {
        columns[columns.length - 1] = DictionaryVector.constant(Value.ofWord(Type.INTEGER, number));
    }

    @Override
    public void accept(Batch batch) {
        int count = bound == null ? batch.size() : bound.select(batch, selected);
        if (count == 0 || spec.limit() == 0) {
            return;
        }
        System.arraycopy(batch.columns(), 0, columns, 0, columns.length - 1);
        Batch numbered = new Batch(columns, batch.size());
        unsorted.append(count == batch.size() ? numbered : selector.select(numbered, selected, count));
        if (unsorted.size() >= runRows || unsorted.bytes() >= spec.runBytes()) {
            sortRun();
            if (rowsSinceMerge >= spec.limit()) {
                keepOnlyTop();
            }
        }
    }

    private void sortRun() {
        RowBuffer run = spec.newBuffer();
        sorter.forEachBatch(unsorted, spec.limit(), run::append);
        unsorted.clear();
        runs.add(run);
        rowsSinceMerge += run.size();
    }

    private void keepOnlyTop() {
        if (runs.size() > 1) {
            KeyRanges ranges = new KeyRanges(runs, spec);
            IntStream.range(0, runs.size()).forEach(ranges::locateCuts);
            RangeMerger merger = new RangeMerger(runs, ranges, spec);
            RowBuffer merged = spec.newBuffer();
            for (int range = 0; range < ranges.count(); range++) {
                merger.merge(range, merged::append);
            }
            merger.free();
            ranges.free();
            runs.forEach(RowBuffer::clear);
            runs.clear();
            runs.add(merged);
        }
        RowBuffer top = runs.getFirst();
        bound = new TopBound(spec.keys(), new KeyReader(top, spec.keys()).key(top.size() - 1));
        rowsSinceMerge = 0;
    }

    @Override
    public void finish() {
        if (unsorted.size() > 0) {
            sortRun();
        }
        sorter.free();
        destination.accept(runs);
    }
}
