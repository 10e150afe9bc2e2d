package dev.sluice.exec.join;

import dev.sluice.key.KeyTable;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One thread's lookups in a table: it finds a batch's keys, lists the pairs, tests them, and notes which rows matched. */
final class JoinProbe {
    private final JoinSpec spec;
    private final JoinTable table;
    private final Consumer<Batch> output;
    private final KeyTable.Finder finder;
    private final PairTester tester;
    private final RunOrder.@Nullable Search search;
    private final AloneRows alone;
    private final BatchSelector aloneSelector;
    private final boolean[] matched = new boolean[Batch.MAX_ROWS];
    private final int[] keyIds = new int[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];
    private final int[] starts = new int[Batch.MAX_ROWS];
    private final int[] ends = new int[Batch.MAX_ROWS];

    JoinProbe(JoinSpec spec, JoinTable table, Consumer<Batch> output) {
        this.spec = spec;
        this.table = table;
        this.output = output;
        finder = table.keys().newFinder();
        tester = new PairTester(spec, table, matched, output);
        RunOrder order = table.runOrder();
        search = order == null ? null : order.new Search(spec.probe().layout());
        alone = new AloneRows(spec.probe().alone(), spec.probe().layout(), spec.outputs());
        aloneSelector = new BatchSelector(spec.probe().layout().size());
    }

    /** Gives the batch's pairs, and tells which of its rows matched if the join tracks that. */
    boolean[] pair(Batch batch) {
        Arrays.fill(matched, false);
        findKeys(batch);
        if (spec.needsKeysOnly()) {
            for (int i = 0; i < batch.size(); i++) {
                matched[i] = keyIds[i] != KeyTable.NOT_FOUND;
            }
        } else if (table.hasRuns()) {
            findRuns(batch);
            pairRuns(batch);
        } else {
            pairUnique(batch);
        }
        return matched;
    }

    /** Gives the rows of the batch that come by themselves. The flags must cover the whole build side. */
    void emitAlone(Batch batch, boolean[] flags) {
        if (spec.probe().tracksMatches()) {
            alone.emit(
                    flags,
                    0,
                    batch.size(),
                    (rows, count) -> count == batch.size() ? batch : aloneSelector.select(batch, rows, count),
                    output);
        }
    }

    private void findKeys(Batch batch) {
        finder.find(batch.columns(), batch.size(), keyIds);
        for (int key = 0; key < spec.keyCount(); key++) {
            Vector column = batch.column(key);
            if (column.values().mayHaveNulls() && !spec.nullsMatch().get(key)) {
                boolean[] nulls = column.values().nulls();
                int[] ids = column.ids();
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
            tester.test(batch, Rows.ALL, keyIds, batch.size(), true);
            return;
        }
        int pairs = 0;
        for (int i = 0; i < batch.size(); i++) {
            probeRows[pairs] = i;
            buildRows[pairs] = keyIds[i];
            pairs += ~keyIds[i] >>> 31;
        }
        tester.test(batch, probeRows, buildRows, pairs, false);
    }

    private void findRuns(Batch batch) {
        int[] runStarts = table.runStarts();
        for (int i = 0; i < batch.size(); i++) {
            // A key that was not found gets the empty range at 0.
            starts[i] = runStarts[Math.max(keyIds[i], 0)];
            ends[i] = runStarts[keyIds[i] + 1];
        }
        if (search != null) {
            search.narrow(batch, starts, ends);
        }
    }

    /** Where no pairs come out, a row that has one partner needs no second. */
    private void pairRuns(Batch batch) {
        int[] rowsByKey = table.rowsByKey();
        boolean oneSettlesProbeRow = !spec.givesPairs() && spec.probe().tracksMatches();
        boolean oneSettlesRun = !spec.givesPairs() && spec.conditions().isEmpty();
        int pairs = 0;
        for (int i = 0; i < batch.size(); i++) {
            int end = oneSettlesRun && starts[i] < ends[i] && table.matched()[rowsByKey[starts[i]]] ? 0 : ends[i];
            for (int at = starts[i]; at < end; at++) {
                probeRows[pairs] = i;
                buildRows[pairs++] = rowsByKey[at];
                if (pairs == Batch.MAX_ROWS) {
                    tester.test(batch, probeRows, buildRows, pairs, false);
                    pairs = 0;
                    end = oneSettlesProbeRow && matched[i] ? 0 : end;
                }
            }
        }
        tester.test(batch, probeRows, buildRows, pairs, false);
    }
}
