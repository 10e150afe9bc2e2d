package dev.sluice.exec.sort;

import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.BatchSlicer;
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
final class RunBuilder {
    private static final int RUN_ROWS = 256 * Batch.MAX_ROWS;

    /** Under a small limit, runs this short tighten the bound early and still outweigh the cost of a merge. */
    private static final int MIN_RUN_ROWS = 4 * Batch.MAX_ROWS;

    /** Wide rows are added in steps of this share of a run, since a whole batch of them may not fit. */
    private static final int STEPS_PER_RUN = 4;

    private static final int FIRST_STEP_ROWS = 64;

    private final SortSpec spec;
    private final RowBuffer unsorted;
    private final RowSorter sorter;
    private final int runRows;
    private final Vector[] columns;
    private final BatchSelector selector;
    private final BatchSlicer slicer;
    private final int[] selected = new int[Batch.MAX_ROWS];
    private final List<Run> runs = new ArrayList<>();
    private int stepRows = FIRST_STEP_ROWS;
    private long rowsSinceMerge;
    private @Nullable TopBound bound;

    RunBuilder(SortSpec spec) {
        this.spec = spec;
        unsorted = new RowBuffer(spec.storedTypes(), spec.memory());
        // A worker's morsels ascend and the sorter is stable, so a run needs no key for them.
        sorter = new RowSorter(spec.keys(), spec.memory());
        runRows = Math.clamp(spec.limit(), MIN_RUN_ROWS, RUN_ROWS);
        columns = new Vector[spec.types().size() + 1];
        selector = new BatchSelector(columns.length);
        slicer = new BatchSlicer(columns.length);
    }

    void beginMorsel(int number) {
        columns[columns.length - 1] = DictionaryVector.constant(Value.ofWord(Type.INTEGER, number));
    }

    void add(Batch batch) {
        int count = bound == null ? batch.size() : bound.select(batch, selected);
        if (count == 0 || spec.limit() == 0) {
            return;
        }
        System.arraycopy(batch.columns(), 0, columns, 0, columns.length - 1);
        Batch numbered = new Batch(columns, batch.size());
        Batch passed = count == batch.size() ? numbered : selector.select(numbered, selected, count);
        for (int from = 0, to; from < count; from = to) {
            to = Math.min(count, from + stepRows);
            append(slicer.slice(passed, from, to));
        }
    }

    private void append(Batch batch) {
        unsorted.append(batch);
        long cost = spec.cost(unsorted.size(), unsorted.bytes());
        long room = spec.workerBytes();
        stepRows = Math.clamp(room / STEPS_PER_RUN * unsorted.size() / cost, 1, Batch.MAX_ROWS);
        if (unsorted.size() >= runRows || cost >= room) {
            sortRun();
            if (rowsSinceMerge >= spec.limit()) {
                keepOnlyTop();
            }
        }
    }

    private void sortRun() {
        if (unsorted.size() > 0) {
            Run.Writer writer = new Run.Writer(spec);
            sorter.forEachBatch(unsorted, spec.limit(), writer::append);
            unsorted.clear();
            runs.add(writer.finish());
            rowsSinceMerge += runs.getLast().rows().rows();
        }
    }

    private void keepOnlyTop() {
        Run.Writer writer = new Run.Writer(spec);
        List<Value> lastKey = new ArrayList<>();
        mergeRuns(batch -> {
            writer.append(batch);
            lastKey.clear();
            spec.keys().forEach(key -> lastKey.add(batch.column(key.column()).get(batch.size() - 1)));
        });
        runs.add(writer.finish());
        bound = new TopBound(spec.keys(), lastKey);
        rowsSinceMerge = 0;
    }

    private void mergeRuns(Consumer<Batch> consumer) {
        List<Run> few = RangeMerger.reduce(
                takeRuns(), spec, (tasks, task) -> IntStream.range(0, tasks).forEach(task));
        RangeMerger.drain(few, spec, consumer);
    }

    /** Gives up the rows so far, as runs. */
    List<Run> takeRuns() {
        sortRun();
        sorter.free();
        List<Run> taken = List.copyOf(runs);
        runs.clear();
        return taken;
    }

    /** Gives up the rows so far, in order. */
    void drain(Consumer<Batch> consumer) {
        if (runs.isEmpty()) {
            sorter.forEachBatch(unsorted, spec.limit(), spec.withoutMorsel(consumer));
            unsorted.clear();
            sorter.free();
        } else {
            mergeRuns(spec.withoutMorsel(consumer));
        }
    }
}
