package dev.sluice.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A plan that is computed once for all the {@link Plan.SharedScan}s that read it. It lies outside their trees, so rules
 * do not enter it: the optimizer rewrites it in a turn of its own, in place.
 */
public final class Shared {
    private final String name;
    private final boolean deterministic;
    private final boolean pinned;
    private Plan plan;

    /** {@code pinned} stores its rows even for a single reader. */
    public Shared(String name, Plan plan, boolean deterministic, boolean pinned) {
        this.name = name;
        this.plan = plan;
        this.deterministic = deterministic;
        this.pinned = pinned;
    }

    /** The shared plans that a plan reads, directly or through others. Each comes after all that it reads. */
    public static List<Shared> beneath(Plan plan) {
        Set<Shared> found = new LinkedHashSet<>();
        collect(plan, found);
        return List.copyOf(found);
    }

    private static void collect(Plan plan, Set<Shared> found) {
        if (plan instanceof Plan.SharedScan scan && !found.contains(scan.shared())) {
            collect(scan.shared().plan, found);
            found.add(scan.shared());
        }
        for (Plan input : plan.inputs()) {
            collect(input, found);
        }
    }

    /** A reader of all its columns, under these symbols. */
    public Plan read(List<Symbol> outputs) {
        return new Plan.SharedScan(this, plan.outputs(), outputs);
    }

    public String name() {
        return name;
    }

    public boolean isDeterministic() {
        return deterministic;
    }

    public boolean isPinned() {
        return pinned;
    }

    public Plan plan() {
        return plan;
    }

    /** The new plan must have every row and column that a reader needs. */
    public void replace(Plan rewritten) {
        plan = rewritten;
    }
}
