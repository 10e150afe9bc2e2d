package dev.sluice.exec.join;

import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.FilterChain;
import dev.sluice.plan.Symbol;
import dev.sluice.rows.ColumnBuffer;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Tests pairs of rows with equal keys against the join's other conditions, flags those that pass, and passes them on. */
final class PairTester {
    private final JoinSpec spec;
    private final boolean[] matchedProbeRows;
    private final boolean[] matchedBuildRows;
    private final Consumer<Batch> output;
    private final FilterChain filter;
    private final int maxPairs;
    private final List<ColumnBuffer.Reader> payload;
    private final Selector[] pairedSelectors;
    private final Selector[] passedSelectors;
    private final int[] passedBuildRows = new int[Batch.MAX_ROWS];

    PairTester(JoinSpec spec, JoinTable table, boolean[] matchedProbeRows, Consumer<Batch> output) {
        this.spec = spec;
        this.matchedProbeRows = matchedProbeRows;
        this.output = output;
        matchedBuildRows = table.matched();
        maxPairs = table.batchRows();
        List<Symbol> probeLayout = spec.probe().layout();
        filter = new FilterChain(
                spec.conditions(),
                Stream.concat(probeLayout.stream(), spec.payload().stream()).toList(),
                spec.givesPairs() ? spec.outputs() : List.of());
        payload = table.newPayloadReaders();
        pairedSelectors = Selector.array(probeLayout.size());
        passedSelectors = Selector.array(probeLayout.size());
    }

    /** Many pairs can repeat one long build row, so they are listed in batches that suit its size. */
    int maxPairs() {
        return maxPairs;
    }

    /** {@code wholeBatch} says that the pairs' probe rows are exactly the batch's. */
    void test(Batch batch, int[] probeRows, int[] buildRows, int pairs, boolean wholeBatch) {
        if (pairs == 0) {
            return;
        }
        // A long run of pairs that all fail reaches no later step, which is where a stop is otherwise noticed.
        if (Thread.currentThread().isInterrupted()) {
            throw SluiceException.stopped(new InterruptedException());
        }
        Batch joined = filter.apply(pairs, (column, passed, count) -> {
            if (column >= pairedSelectors.length) {
                int[] rows = count == pairs ? buildRows : Rows.compose(buildRows, passed, count, passedBuildRows);
                return payload.get(column - pairedSelectors.length).gather(rows, count);
            }
            Vector paired = wholeBatch
                    ? batch.column(column)
                    : pairedSelectors[column].select(batch.column(column), probeRows, pairs);
            return count == pairs ? paired : passedSelectors[column].select(paired, passed, count);
        });
        if (spec.probe().tracksMatches()) {
            flag(matchedProbeRows, probeRows, joined.size());
        }
        if (spec.build().tracksMatches()) {
            flag(matchedBuildRows, buildRows, joined.size());
        }
        if (spec.givesPairs() && joined.size() > 0) {
            output.accept(joined);
        }
    }

    private void flag(boolean[] matched, int[] pairRows, int count) {
        int[] passed = filter.rows();
        for (int i = 0; i < count; i++) {
            matched[pairRows[passed[i]]] = true;
        }
    }
}
