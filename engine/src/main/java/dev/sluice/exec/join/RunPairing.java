package dev.sluice.exec.join;

import dev.sluice.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * Lists the pairs of a batch with the runs of its keys. Where no pairs come out, a row that has one partner needs no
 * second, which keeps a semi join on a hot key from trying them all.
 */
final class RunPairing {
    private static final int FIRST_TRIES = 4;

    private final JoinSpec spec;
    private final JoinTable table;
    private final PairTester tester;
    private final RunOrder.@Nullable Search search;
    private final int[] starts = new int[Batch.MAX_ROWS];
    private final int[] ends = new int[Batch.MAX_ROWS];
    private final int[] probeRows = new int[Batch.MAX_ROWS];
    private final int[] buildRows = new int[Batch.MAX_ROWS];
    private int pairs;

    RunPairing(JoinSpec spec, JoinTable table, PairTester tester) {
        this.spec = spec;
        this.table = table;
        this.tester = tester;
        RunOrder order = table.runOrder();
        search = order == null ? null : order.new Search(spec.probe().layout());
    }

    /** {@code matched} are the probe rows' flags, which the tester sets. */
    void pair(Batch batch, int[] keyIds, boolean[] matched) {
        int[] runStarts = table.runStarts();
        for (int i = 0; i < batch.size(); i++) {
            // A key that was not found gets the empty range at 0.
            starts[i] = runStarts[Math.max(keyIds[i], 0)];
            ends[i] = runStarts[keyIds[i] + 1];
        }
        if (search != null) {
            search.narrow(batch, starts, ends);
        }
        if (spec.givesPairs()) {
            pairAll(batch);
        } else if (spec.probe().tracksMatches()) {
            settleProbeRows(batch, matched);
        } else {
            settleBuildRows(batch);
        }
    }

    private void pairAll(Batch batch) {
        for (int i = 0; i < batch.size(); i++) {
            addRange(batch, i, starts[i], ends[i]);
        }
        flush(batch);
    }

    /** Each round gives the rows that are still open twice as many tries. */
    private void settleProbeRows(Batch batch, boolean[] matched) {
        boolean open = true;
        for (long tries = FIRST_TRIES; open; tries *= 2) {
            open = false;
            for (int i = 0; i < batch.size(); i++) {
                if (!matched[i] && starts[i] < ends[i]) {
                    int end = (int) Math.min(ends[i], starts[i] + tries);
                    addRange(batch, i, starts[i], end);
                    starts[i] = end;
                    open |= end < ends[i];
                }
            }
            flush(batch);
        }
    }

    private void settleBuildRows(Batch batch) {
        for (int i = 0; i < batch.size(); i++) {
            for (int at = table.nextUnmatched(starts[i], ends[i]);
                    at < ends[i];
                    at = table.nextUnmatched(at + 1, ends[i])) {
                addRange(batch, i, at, at + 1);
            }
        }
        flush(batch);
    }

    private void addRange(Batch batch, int probeRow, int from, int to) {
        int[] rowsByKey = table.rowsByKey();
        for (int at = from; at < to; at++) {
            probeRows[pairs] = probeRow;
            buildRows[pairs++] = rowsByKey[at];
            if (pairs == tester.maxPairs()) {
                flush(batch);
            }
        }
    }

    private void flush(Batch batch) {
        int count = pairs;
        pairs = 0;
        tester.test(batch, probeRows, buildRows, count, false);
    }
}
