package dev.sluice.exec;

import dev.sluice.estimate.Estimator;
import dev.sluice.exec.join.HashJoin;
import dev.sluice.exec.join.JoinSide;
import dev.sluice.exec.join.JoinSpec;
import dev.sluice.expression.Exprs;
import dev.sluice.function.Casts;
import dev.sluice.function.Coercion;
import dev.sluice.function.ScalarFunction;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Builds the side of a join that seems smaller and streams the other, whose scans learn what the build rules out. */
final class JoinPlanner {
    private JoinPlanner() {}

    static Flow plan(Plan.Join written, Flow left, Flow right, Estimator estimator, QueryScope scope) {
        boolean buildLeft = estimator.rows(written.left()) < estimator.rows(written.right());
        Flow build = buildLeft ? left : right;
        Flow probe = buildLeft ? right : left;
        List<Plan.JoinKey> keys = written.keys().stream()
                .map(key -> inProbesType(key, buildLeft, probe))
                .toList();
        Plan.Join join = new Plan.Join(
                written.kind(), written.left(), written.right(), keys, written.conditions(), written.outputs());
        JoinSide leftSide = keysFirst(left, join, Plan.JoinKey::left, leftAlone(join.kind()));
        JoinSide rightSide = keysFirst(
                right,
                join,
                Plan.JoinKey::right,
                join.kind().keepsRight() ? JoinSide.Alone.UNMATCHED : JoinSide.Alone.NONE);
        JoinSpec spec = new JoinSpec(
                buildLeft ? leftSide : rightSide,
                buildLeft ? rightSide : leftSide,
                join.keys().stream().map(Plan.JoinKey::nullsMatch).toList(),
                join.conditions(),
                join.kind().givesPairs(),
                join.outputs());
        scope.measurements().note(buildLeft ? "builds the first input" : "builds the second input");
        HashJoin hashJoin =
                new HashJoin(spec, scope.account("a join"), scope.resources().threads());

        Map<Symbol, ScanFilters.Origin> origins = new HashMap<>(join.kind().keepsRight() ? Map.of() : left.origins());
        origins.putAll(join.kind().keepsLeft() ? Map.of() : right.origins());
        if (sendFilters(spec, hashJoin, probe)) {
            scope.measurements().note("its keys filter the other's scan");
            probe.runFirst(build.into(hashJoin.build()));
        } else {
            probe.runAfter(build.into(hashJoin.build()));
        }
        probe.add(hashJoin, join.outputs());
        probe.setOrigins(origins);
        probe.releaseAfterRun(hashJoin::close);
        if (spec.build().alone() != JoinSide.Alone.NONE) {
            // Build rows come last, in morsels of their own.
            probe.setPartitionKeys(Map.of());
        }
        return probe;
    }

    /**
     * Only a column as it stands can be filtered in its scan. So where an integer column is widened to meet the build side's
     * key, that is narrowed instead: a value that does not fit becomes NULL, and has no partner either way.
     */
    private static Plan.JoinKey inProbesType(Plan.JoinKey key, boolean buildLeft, Flow probe) {
        Expr probing = buildLeft ? key.right() : key.left();
        if (key.nullsMatch()
                || !Exprs.isCall(probing, ScalarFunction.CAST)
                || !(probing.children().getFirst() instanceof Symbol column)
                || !probe.origins().containsKey(column)
                || !column.type().isInteger()
                || !probing.type().isInteger()
                || !Coercion.isLossless(column.type(), probing.type())) {
            return key;
        }
        Expr narrowed = Exprs.call(
                Casts.between(probing.type(), column.type(), true),
                List.of(buildLeft ? key.left() : key.right()),
                null);
        return buildLeft ? new Plan.JoinKey(narrowed, column, false) : new Plan.JoinKey(column, narrowed, false);
    }

    private static JoinSide.Alone leftAlone(Plan.JoinKind kind) {
        return switch (kind) {
            case INNER, RIGHT -> JoinSide.Alone.NONE;
            case LEFT, FULL, ANTI -> JoinSide.Alone.UNMATCHED;
            case SEMI -> JoinSide.Alone.MATCHED;
            case MARK -> JoinSide.Alone.MARKED;
        };
    }

    /** Leaves the side with its keys, and then the other columns that the join needs of it. */
    private static JoinSide keysFirst(
            Flow side, Plan.Join join, Function<Plan.JoinKey, Expr> keyOf, JoinSide.Alone alone) {
        List<Expr> expressions = new ArrayList<>(join.keys().stream().map(keyOf).toList());
        Set<Symbol> needed = new HashSet<>(join.outputs());
        join.conditions().forEach(condition -> needed.addAll(condition.symbols()));
        expressions.forEach(key -> needed.remove(key instanceof Symbol symbol ? symbol : null));
        side.layout().stream().filter(needed::remove).forEach(expressions::add);
        List<Symbol> layout = expressions.stream()
                .map(expr -> expr instanceof Symbol symbol ? symbol : new Symbol("key", expr.type()))
                .toList();
        side.project(layout, expressions);
        return new JoinSide(layout, alone);
    }

    /** Tells whether it sent any, in which case the build must run before all pipelines of the probe side. */
    private static boolean sendFilters(JoinSpec spec, HashJoin hashJoin, Flow probe) {
        boolean sent = false;
        for (int key = 0; key < spec.nullsMatch().size() && spec.probe().dropsUnmatched(); key++) {
            ScanFilters.Origin origin =
                    probe.origins().get(spec.probe().layout().get(key));
            if (origin != null) {
                origin.add(hashJoin.filterOn(key));
                sent = true;
            }
        }
        return sent;
    }
}
