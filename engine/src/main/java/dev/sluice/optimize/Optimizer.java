package dev.sluice.optimize;

import dev.sluice.plan.Plan;
import java.util.List;
import java.util.function.UnaryOperator;

/** Applies the rules in order. */
public final class Optimizer {
    /** A rule that is not optional is one without which ordinary queries would not run at all. */
    private record Rule(UnaryOperator<Plan> rewrite, boolean optional) {}

    private static final List<Rule> RULES = List.of(
            new Rule(SimplifyExpressions::apply, true),
            new Rule(PushDownFilters::apply, true),
            new Rule(KeepFirstRows::apply, true),
            new Rule(AvoidCrossProducts::apply, true),
            new Rule(ExtractJoinKeys::apply, false),
            new Rule(InferFilters::apply, true),
            new Rule(PruneColumns::apply, false),
            new Rule(MergeProjects::apply, true),
            new Rule(OrderFilters::apply, true));

    private Optimizer() {}

    /** The result has the same outputs. Tests turn the optional rules off, to show that they change no rows. */
    public static Plan optimize(Plan plan, boolean optionalRules) {
        Plan result = plan;
        for (Rule rule : RULES) {
            if (optionalRules || !rule.optional()) {
                result = rule.rewrite().apply(result);
            }
        }
        return result;
    }
}
