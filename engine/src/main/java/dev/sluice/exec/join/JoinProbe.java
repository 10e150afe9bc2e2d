package dev.sluice.exec.join;

import dev.sluice.key.KeyTable;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.function.Consumer;

/** One thread's lookups in a table: it finds a batch's keys, lists the pairs, tests them, and notes which rows matched. */
final class JoinProbe {
    private final JoinSpec spec;
    private final JoinTable table;
    private final Consumer<Batch> output;
    private final KeyTable.Finder finder;
    private final PairTester tester;
    private final RunPairing runs;
    private final AloneRows alone;
    private final BatchSelector aloneSelector;
    private final boolean[] matched = new boolean[Batch.MAX_ROWS];
    private final int[] keyIds = new int[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];

    JoinProbe(JoinSpec spec, JoinTable table, Consumer<Batch> output) {
        this.spec = spec;
        this.table = table;
        this.output = output;
        finder = table.keys().newFinder();
        tester = new PairTester(spec, table, matched, output);
        runs = new RunPairing(spec, table, tester);
        alone = new AloneRows(spec.probe().alone(), spec.probe().layout(), spec.outputs());
        aloneSelector = new BatchSelector(spec.probe().layout().size());
    }

    /** Joins a batch with a table that holds the whole build side. */
    void join(Batch batch) {
        Arrays.fill(matched, false);
        pair(batch);
        emitAlone(batch);
    }

    /** Which rows of the batch have a partner, if the join tracks that. */
    boolean[] matched() {
        return matched;
    }

    /** Gives the batch's pairs, and adds to {@link #matched()}. */
    void pair(Batch batch) {
        findKeys(batch);
        if (spec.needsKeysOnly()) {
            for (int i = 0; i < batch.size(); i++) {
                matched[i] |= keyIds[i] != KeyTable.NOT_FOUND;
            }
        } else if (table.hasRuns()) {
            runs.pair(batch, keyIds, matched);
        } else {
            pairUnique(batch);
        }
    }

    /** Gives the rows of the batch that come by themselves. The flags must cover the whole build side. */
    void emitAlone(Batch batch) {
        if (spec.probe().tracksMatches()) {
            alone.emit(
                    matched,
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
        if (signs >= 0 && batch.size() <= tester.maxPairs()) {
            tester.test(batch, Rows.ALL, keyIds, batch.size(), true);
            return;
        }
        int pairs = 0;
        for (int i = 0; i < batch.size(); i++) {
            probeRows[pairs] = i;
            buildRows[pairs] = keyIds[i];
            pairs += ~keyIds[i] >>> 31;
            if (pairs == tester.maxPairs()) {
                tester.test(batch, probeRows, buildRows, pairs, false);
                pairs = 0;
            }
        }
        tester.test(batch, probeRows, buildRows, pairs, false);
    }
}
