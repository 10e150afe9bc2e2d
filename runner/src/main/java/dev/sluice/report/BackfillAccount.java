package dev.sluice.report;

import dev.sluice.each.Each;
import dev.sluice.spi.ScanReport;
import dev.sluice.statement.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds the runs of a backfill up in one account, by statement and by destination, so that it stays small. */
public final class BackfillAccount {
    /** Beyond this, files are only counted. */
    private static final int MAX_FILES_LISTED = 10_000;

    private final Account total;
    private final ValueOutcomes values;
    private final Map<String, Integer> placesByDestination = new HashMap<>();
    private long filesListed;

    public BackfillAccount(Account total, Each each) {
        this.total = total;
        values = new ValueOutcomes(each);
        total.values = values;
    }

    public ValueOutcomes values() {
        return values;
    }

    /** Takes the run that settled the next value. If it had only a share of the memory, its spill is no reason to move. */
    public void add(Account run, boolean hadShare) {
        values.add(run);
        for (int i = 0; i < run.steps.size(); i++) {
            if (i < total.steps.size()) {
                total.steps.set(i, sum(total.steps.get(i), run.steps.get(i)));
            } else {
                total.steps.add(run.steps.get(i));
            }
        }
        run.outputs.forEach(this::add);
        total.engine = run.engine;
        total.statements += run.statements;
        total.checksPassed += run.checksPassed;
        total.outputsSkipped += run.outputsSkipped;
        total.scanned = total.scanned.plus(run.scanned);
        total.sizing = total.sizing.max(hadShare ? run.sizing.withoutAdvice() : run.sizing);
        total.peakBytes = Math.max(total.peakBytes, run.peakBytes);
    }

    /** Takes every run, also one that was given up. */
    public void addCosts(Account run) {
        total.spilledBytes += run.spilledBytes;
        total.s3 = total.s3.plus(run.s3);
    }

    private void add(Output output) {
        filesListed += output.added().size() + output.removed().size();
        Output kept = total.dryRun || filesListed <= MAX_FILES_LISTED ? output : output.withoutLists();
        Integer place = placesByDestination.putIfAbsent(output.destination(), total.outputs.size());
        if (place == null) {
            total.outputs.add(kept);
        } else {
            Output before = total.outputs.get(place);
            total.outputs.set(place, total.dryRun ? before.or(kept) : before.plus(kept));
        }
    }

    /** A statement counts as failed if it failed for any value. */
    private static Account.Step sum(Account.Step a, Account.Step b) {
        Outcome first = a.outcome();
        Outcome second = b.outcome();
        return new Account.Step(
                a.line(),
                a.check(),
                a.millis() + b.millis(),
                first == null || second == null
                        ? null
                        : new Outcome(first.kind(), first.rows() + second.rows(), sum(first.scans(), second.scans())));
    }

    /** Paths may differ with the value, so scans are matched by their places, and keep the first value's name. */
    private static List<ScanReport> sum(List<ScanReport> a, List<ScanReport> b) {
        List<ScanReport> scans = new ArrayList<>(a.size() >= b.size() ? a : b);
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            scans.set(
                    i,
                    new ScanReport(
                            a.get(i).description(),
                            a.get(i).statistics().plus(b.get(i).statistics())));
        }
        return scans;
    }
}
