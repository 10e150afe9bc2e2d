package dev.sluice.optimize;

import dev.sluice.estimate.Estimator;
import dev.sluice.expression.Exprs;
import dev.sluice.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest order for each {@link JoinRegion} of three or more members. Ties keep the written order. */
final class OrderJoins {
    /** Trying all ways takes 3 to this power steps at most. Larger regions are ordered greedily. */
    private static final int MAX_EXHAUSTIVE = 10;

    private final Estimator estimator;

    OrderJoins(Estimator estimator) {
        this.estimator = estimator;
    }

    Plan apply(Plan plan) {
        JoinRegion region = JoinRegion.includes(plan) ? new JoinRegion(plan) : null;
        if (region == null || region.members.size() < 3) {
            return Rewrites.mapInputs(plan, this::apply);
        }
        estimator.sample(plan);
        List<Plan> members =
                region.members.stream().map(member -> apply(member.plan())).toList();
        JoinGraph graph = new JoinGraph(region, members, estimator);
        JoinGraph.Tree best = members.size() <= MAX_EXHAUSTIVE ? exhaustive(graph, members.size()) : null;
        Plan ordered =
                (best != null ? best : greedy(graph, members.size())).plan().get();
        return new Plan.Project(ordered, plan.outputs(), Exprs.map(plan.outputs(), region::resolve));
    }

    /** The best tree for each subset, from those for its parts. Null if there is none without a cross product. */
    private static JoinGraph.@Nullable Tree exhaustive(JoinGraph graph, int count) {
        JoinGraph.@Nullable Tree[] best = new JoinGraph.Tree[1 << count];
        for (int set = 1; set < best.length; set++) {
            if (Integer.bitCount(set) == 1) {
                best[set] = graph.single(Integer.numberOfTrailingZeros(set));
                continue;
            }
            int last = Integer.highestOneBit(set);
            best[set] = better(null, graph, best[set ^ last], best[last]);
            for (int right = (set - 1) & set; right > 0; right = (right - 1) & set) {
                // The mirror image costs the same, but a semi or anti join needs its right side on the right.
                if ((right & Integer.lowestOneBit(set)) == 0 || Integer.bitCount(right) == 1) {
                    best[set] = better(best[set], graph, best[set ^ right], best[right]);
                }
            }
        }
        return best[best.length - 1];
    }

    private static JoinGraph.@Nullable Tree better(
            JoinGraph.@Nullable Tree best,
            JoinGraph graph,
            JoinGraph.@Nullable Tree left,
            JoinGraph.@Nullable Tree right) {
        JoinGraph.Tree joined = left == null || right == null ? null : graph.join(left, right);
        return joined != null && joined.connected() && (best == null || joined.cost() < best.cost()) ? joined : best;
    }

    /** Starts from the smallest member, and adds the one that leaves the fewest rows, preferring those that are connected. */
    private static JoinGraph.Tree greedy(JoinGraph graph, int count) {
        List<JoinGraph.Tree> waiting = new ArrayList<>(
                IntStream.range(0, count).mapToObj(graph::single).toList());
        JoinGraph.Tree joined = waiting.stream()
                .filter(tree -> !graph.onlyFilters(tree))
                .min(Comparator.comparingDouble(JoinGraph.Tree::rows))
                .orElseThrow();
        while (joined.members().cardinality() < count) {
            JoinGraph.Tree soFar = joined;
            waiting.removeIf(tree -> tree.members().intersects(soFar.members()));
            joined = waiting.stream()
                    .map(next -> graph.join(soFar, next))
                    .filter(Objects::nonNull)
                    .min(Comparator.comparing((JoinGraph.Tree tree) -> !tree.connected())
                            .thenComparingDouble(JoinGraph.Tree::rows))
                    .orElseThrow();
        }
        return joined;
    }
}
