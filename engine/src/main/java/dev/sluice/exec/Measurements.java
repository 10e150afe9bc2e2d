package dev.sluice.exec;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryPool;
import dev.sluice.plan.Plan;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanReport;
import dev.sluice.spi.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the plan of one statement did. Scans are always counted, and operators only once a profile is started. */
public final class Measurements {
    private final List<Supplier<ScanReport>> scans = new ArrayList<>();
    private final LongAdder changed = new LongAdder();
    private @Nullable Profile profile;

    /** A scan, with a guess at its rows by which its progress is weighed. */
    private record Watched(Scan scan, double rows) {}

    private final Collection<Watched> watched = new ConcurrentLinkedQueue<>();

    /** The share of the input that has been read, from 0 to 1, if any scan keeps count. Any thread may ask. */
    public OptionalDouble progress() {
        double done = 0;
        double all = 0;
        for (Watched each : watched) {
            OptionalDouble share = each.scan().progress();
            done += share.orElse(0) * each.rows();
            all += share.isPresent() ? each.rows() : 0;
        }
        return all == 0 ? OptionalDouble.empty() : OptionalDouble.of(done / all);
    }

    /** In the order of the plan. */
    public List<ScanReport> scans() {
        return scans.stream().map(Supplier::get).toList();
    }

    /** The rows that a DELETE, UPDATE or MERGE has removed, replaced or added. */
    public LongAdder changed() {
        return changed;
    }

    public Profile startProfile(MemoryPool pool) {
        profile = new Profile(pool);
        return profile;
    }

    void setRoot(String sinkName, Plan plan) {
        if (profile != null) {
            profile.setRoot(sinkName, plan);
        }
    }

    /** Plans a node. What is told to this object meanwhile, outside the planning of its inputs, is about that node. */
    Flow measured(Plan node, Supplier<Flow> planning) {
        return profile == null ? planning.get() : profile.measured(node, planning);
    }

    void addScan(Table table, Scan scan, double rows) {
        watched.add(new Watched(scan, rows));
        scans.add(() -> new ScanReport(table.description(), scan.statistics()));
        if (profile != null) {
            profile.current().note(() -> OperatorProfile.text(scan.statistics()));
        }
    }

    /** For an account that is older than the statement. */
    void addAccount(MemoryAccount account) {
        if (profile != null) {
            profile.current().add(account);
        }
    }

    /** Tells readers of the profile how the node is run. */
    void note(String choice) {
        if (profile != null) {
            profile.current().note(() -> choice);
        }
    }
}
