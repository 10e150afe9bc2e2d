package dev.sluice.exec.join;

import dev.sluice.evaluate.FilterChain;
import dev.sluice.evaluate.Projection;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Relay;
import dev.sluice.key.KeyTable;
import dev.sluice.plan.Symbol;
import dev.sluice.rows.ColumnBuffer;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Selector;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One worker's side of a join: it looks up a batch's keys, lists the pairs, tests them and passes them on. */
final class JoinProbe extends Relay {
    private final JoinSpec spec;
    private final JoinTable table;
    private final Projection keyColumns;
    private final KeyTable.Finder finder;
    private final FilterChain pairFilter;
    private final Selector[] probeSelectors;
    private final ColumnBuffer.Reader[] payloadReaders;
    private final boolean @Nullable [] matchedBuildRows;
    private final boolean @Nullable [] matchedProbeRows;
    private final BatchSelector unmatchedSelector;
    private final NullPadding padding;
    private final int[] keyIds = new int[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];
    private final int[] passedBuildRows = new int[Batch.MAX_ROWS];
    private final Selector[] passedSelectors;

    JoinProbe(JoinSpec spec, JoinTable table, boolean @Nullable [] matchedBuildRows, Receiver next) {
        super(next);
        this.spec = spec;
        this.table = table;
        this.matchedBuildRows = matchedBuildRows;
        List<Symbol> probeLayout = spec.probe().layout();
        List<Symbol> payload = spec.payload();
        keyColumns = new Projection(spec.probe().keys(), probeLayout);
        finder = table.keys().newFinder();
        pairFilter = new FilterChain(
                spec.conditions(),
                Stream.concat(probeLayout.stream(), payload.stream()).toList(),
                spec.outputs());
        probeSelectors = Selector.array(probeLayout.size());
        passedSelectors = Selector.array(probeLayout.size());
        payloadReaders = new ColumnBuffer.Reader[payload.size()];
        Arrays.setAll(payloadReaders, i -> table.payload().column(i).newReader());
        matchedProbeRows = spec.probe().keepsUnmatched() ? new boolean[Batch.MAX_ROWS] : null;
        unmatchedSelector = new BatchSelector(probeLayout.size());
        padding = new NullPadding(probeLayout, spec.outputs());
    }

    @Override
    public void accept(Batch batch) {
        findKeys(batch);
        if (table.hasUniqueKeys()) {
            pairUnique(batch);
        } else {
            pairRuns(batch);
        }
        if (matchedProbeRows != null) {
            int count = NullPadding.unmatched(matchedProbeRows, 0, batch.size(), probeRows);
            Arrays.fill(matchedProbeRows, false);
            if (count > 0) {
                next.accept(padding.pad(unmatchedSelector.select(batch, probeRows, count)));
            }
        }
    }

    private void findKeys(Batch batch) {
        Vector[] keys = keyColumns.apply(batch).columns();
        finder.find(keys, batch.size(), keyIds);
        for (int key = 0; key < keys.length; key++) {
            if (keys[key].values().mayHaveNulls() && !spec.nullsMatch().get(key)) {
                boolean[] nulls = keys[key].values().nulls();
                int[] ids = keys[key].ids();
                for (int i = 0; i < batch.size(); i++) {
                    keyIds[i] = nulls[ids[i]] ? KeyTable.NOT_FOUND : keyIds[i];
                }
            }
        }
    }

    private void pairUnique(Batch batch) {
        int signs = 0;
        for (int i = 0; i < batch.size(); i++) {
            signs |= keyIds[i];
        }
        if (signs >= 0) {
            emit(batch, Rows.ALL, keyIds, batch.size(), true);
            return;
        }
        int pairs = 0;
        for (int i = 0; i < batch.size(); i++) {
            probeRows[pairs] = i;
            buildRows[pairs] = keyIds[i];
            pairs += ~keyIds[i] >>> 31;
        }
        emit(batch, probeRows, buildRows, pairs, false);
    }

    private void pairRuns(Batch batch) {
        int[] runStarts = table.runStarts();
        int[] rowsByKey = table.rowsByKey();
        int pairs = 0;
        for (int i = 0; i < batch.size(); i++) {
            int key = keyIds[i];
            if (key == KeyTable.NOT_FOUND) {
                continue;
            }
            for (int at = runStarts[key], end = runStarts[key + 1]; at < end; at++) {
                probeRows[pairs] = i;
                buildRows[pairs++] = rowsByKey[at];
                if (pairs == Batch.MAX_ROWS) {
                    emit(batch, probeRows, buildRows, pairs, false);
                    pairs = 0;
                }
            }
        }
        emit(batch, probeRows, buildRows, pairs, false);
    }

    /** {@code wholeBatch} says that the pairs' probe rows are exactly the batch's. */
    private void emit(Batch batch, int[] fromProbe, int[] fromBuild, int pairs, boolean wholeBatch) {
        if (pairs == 0) {
            return;
        }
        Batch joined = pairFilter.apply(pairs, (column, passed, count) -> {
            if (column >= probeSelectors.length) {
                int[] rows = count == pairs ? fromBuild : Rows.compose(fromBuild, passed, count, passedBuildRows);
                return payloadReaders[column - probeSelectors.length].gather(rows, count);
            }
            Vector paired = wholeBatch
                    ? batch.column(column)
                    : probeSelectors[column].select(batch.column(column), fromProbe, pairs);
            return count == pairs ? paired : passedSelectors[column].select(paired, passed, count);
        });
        flag(matchedProbeRows, fromProbe, joined.size());
        flag(matchedBuildRows, fromBuild, joined.size());
        if (joined.size() > 0) {
            next.accept(joined);
        }
    }

    private void flag(boolean @Nullable [] matched, int[] pairRows, int count) {
        int[] passed = pairFilter.rows();
        for (int i = 0; matched != null && i < count; i++) {
            matched[pairRows[passed[i]]] = true;
        }
    }
}
