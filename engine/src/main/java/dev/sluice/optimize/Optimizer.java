package dev.sluice.optimize;

import dev.sluice.estimate.Estimator;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Shared;
import dev.sluice.unnest.Unnest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Applies the rules in order, to a plan and to each shared plan beneath it. */
public final class Optimizer {
    /** A rule that is not optional is one without which ordinary queries would not run at all. */
    private record Rule(UnaryOperator<Plan> rewrite, boolean optional) {}

    private static final Rule FIELDS_AS_COLUMNS = new Rule(PushDownFields::apply, true);

    private static final List<Rule> BEFORE_ORDERING = List.of(
            new Rule(SimplifyExpressions::apply, true),
            // Unnesting may share a subquery's outer rows, and no filter from above would get into them afterwards.
            new Rule(PushDownFilters::apply, true),
            new Rule(Unnest::apply, false),
            new Rule(SimplifyExpressions::apply, true),
            new Rule(PushDownFilters::apply, true),
            new Rule(KeepFirstRows::apply, true),
            FIELDS_AS_COLUMNS,
            new Rule(GroupWholeWindows::apply, true),
            new Rule(DeriveFilters::apply, true),
            new Rule(ExtractJoinKeys::apply, false),
            new Rule(InferFilters::apply, true),
            new Rule(PruneColumns::apply, false),
            new Rule(MergeProjects::apply, true));

    private static final List<Rule> AFTER_ORDERING = List.of(
            new Rule(PruneColumns::apply, true),
            new Rule(MergeProjects::apply, true),
            new Rule(OrderFilters::apply, true));

    private Optimizer() {}

    /** The result has the same outputs. Tests turn the optional rules off, to show that they change no rows. */
    public static Plan optimize(Plan plan, boolean optionalRules) {
        return optimize(plan, BEFORE_ORDERING, optionalRules, true);
    }

    /** For another engine, which reads fields and splits aggregates in its own way. */
    public static Plan optimizeForExport(Plan plan) {
        List<Rule> rules = new ArrayList<>(BEFORE_ORDERING);
        rules.remove(FIELDS_AS_COLUMNS);
        return optimize(plan, rules, true, false);
    }

    private static Plan optimize(Plan plan, List<Rule> rules, boolean optionalRules, boolean splitsAggregates) {
        SharedPlans shared = new SharedPlans();
        Plan root = apply(rules, SharedPlans.inlineSingles(plan), optionalRules);
        shared.addReaders(root);
        Set<Shared> done = new HashSet<>();
        for (Shared next = nextOf(root, done); next != null; next = nextOf(root, done)) {
            next.replace(apply(rules, shared.narrowed(next, optionalRules), optionalRules));
            shared.addReaders(next.plan());
            done.add(next);
        }
        root = SharedPlans.inlineSingles(root);
        if (!optionalRules) {
            return root;
        }
        Estimator estimator = new Estimator();
        Shared.beneath(root).forEach(each -> each.replace(applyEstimates(each.plan(), estimator, splitsAggregates)));
        return applyEstimates(root, estimator, splitsAggregates);
    }

    private static Plan applyEstimates(Plan plan, Estimator estimator, boolean splitsAggregates) {
        Plan ordered = apply(AFTER_ORDERING, new OrderJoins(estimator).apply(plan), true);
        return splitsAggregates ? PruneColumns.apply(AggregateBeforeJoin.apply(ordered, estimator)) : ordered;
    }

    /** One whose readers are all done. The list is made anew each time, since rules add and drop shared plans. */
    private static @Nullable Shared nextOf(Plan root, Set<Shared> done) {
        for (Shared shared : Shared.beneath(root).reversed()) {
            if (!done.contains(shared)) {
                return shared;
            }
        }
        return null;
    }

    private static Plan apply(List<Rule> rules, Plan plan, boolean optionalRules) {
        Plan result = plan;
        for (Rule rule : rules) {
            if (optionalRules || !rule.optional()) {
                result = rule.rewrite().apply(result);
            }
        }
        return result;
    }
}
