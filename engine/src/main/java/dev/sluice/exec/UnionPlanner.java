package dev.sluice.exec;

import dev.sluice.exec.pipeline.Funnel;
import dev.sluice.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs the inputs of a UNION ALL in turn, each straight through whatever follows it. */
final class UnionPlanner {
    private UnionPlanner() {}

    static Flow plan(Plan.UnionAll union, Function<Plan, Flow> planner, QueryScope scope) {
        Funnel funnel = new Funnel(scope.workers());
        List<Stage> feeders = new ArrayList<>();

        boolean ordered = false;
        for (int i = 0; i < union.inputs().size(); i++) {
            Flow input = planner.apply(union.inputs().get(i));
            input.project(union.outputs(), union.columns().get(i));

            ordered |= input.isOrdered();
            feeders.addAll(input.into(funnel.inlet()));
        }
        Flow flow = new Flow(funnel, null, List.of(), union.outputs(), ordered);
        flow.feedFrom(feeders);
        return flow;
    }
}
