package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Shared;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fits the shared plans beneath a plan to their readers. */
final class SharedPlans {
    /** A scan of a shared plan, with the conditions that are tested right after it. */
    private record Reader(Plan.SharedScan scan, List<Expr> conditions) {}

    private final Map<Shared, List<Reader>> readers = new HashMap<>();

    /** Notes the readers in a plan, which must be rewritten no further. */
    void addReaders(Plan plan) {
        Plan source = plan instanceof Plan.Filter filter ? filter.input() : plan;
        if (source instanceof Plan.SharedScan scan) {
            readers.computeIfAbsent(scan.shared(), _ -> new ArrayList<>())
                    .add(new Reader(scan, Rewrites.conditionsOf(plan)));
        } else {
            plan.inputs().forEach(this::addReaders);
        }
    }

    private List<Reader> readersOf(Shared shared) {
        return readers.getOrDefault(shared, List.of());
    }

    /** Puts each shared plan that has one reader in that reader's place. */
    static Plan inlineSingles(Plan root) {
        List<Shared> all = Shared.beneath(root);
        if (all.isEmpty()) {
            return root;
        }
        SharedPlans plans = new SharedPlans();
        plans.addReaders(root);
        all.forEach(shared -> plans.addReaders(shared.plan()));
        all.forEach(shared -> shared.replace(Rewrites.bottomUp(shared.plan(), plans::inlined)));
        return Rewrites.bottomUp(root, plans::inlined);
    }

    private Plan inlined(Plan node) {
        if (!(node instanceof Plan.SharedScan scan)
                || scan.shared().isPinned()
                || readersOf(scan.shared()).size() > 1) {
            return node;
        }
        Plan plan = scan.shared().plan();
        return plan.outputs().equals(scan.outputs())
                ? plan
                : new Plan.Project(plan, scan.outputs(), List.copyOf(scan.columns()));
    }

    /** A shared plan with only the columns that some reader takes and, if {@code filtered}, only rows that some reader may keep. */
    Plan narrowed(Shared shared, boolean filtered) {
        Set<Symbol> taken = new HashSet<>();
        readersOf(shared).forEach(reader -> taken.addAll(reader.scan().columns()));
        Plan plan = filtered ? Plans.filter(shared.plan(), conditions(shared)) : shared.plan();
        return Plans.select(
                plan, plan.outputs().stream().filter(taken::contains).toList());
    }

    /** The OR of the readers' conditions, and what follows from it for each column, since that can be pushed further. */
    private List<Expr> conditions(Shared shared) {
        Plan plan = shared.plan();
        Expr wanted = Exprs.or(readersOf(shared).stream()
                .map(reader -> Exprs.substitute(
                        Exprs.and(reader.conditions()),
                        Exprs.definitions(reader.scan().outputs(), reader.scan().columns())))
                .toList());
        List<Expr> conditions = new ArrayList<>(List.of(DeriveFilters.weakened(wanted, Rewrites::isSafe)));
        for (Symbol column : wanted.symbols()) {
            boolean prunes = Plans.isPartitionKey(plan, column);
            conditions.add(DeriveFilters.weakened(
                    wanted,
                    part -> part.symbols().equals(Set.of(column))
                            && part.isDeterministic()
                            && (prunes || !part.canFail())));
        }
        return SimplifyExpressions.conditions(conditions);
    }
}
