package dev.sluice.exec;

import dev.sluice.exec.join.HashJoin;
import dev.sluice.exec.join.JoinSide;
import dev.sluice.exec.join.JoinSpec;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.plan.Plan;
import java.util.Map;

/** Builds the side of a join that seems smaller, and streams the other. */
final class JoinPlanner {
    private JoinPlanner() {}

    static Flow plan(Plan.Join join, Flow left, Flow right, QueryScope scope) {
        JoinSide leftSide = new JoinSide(
                left.layout(),
                join.keys().stream().map(Plan.JoinKey::left).toList(),
                join.kind().keepsLeft());
        JoinSide rightSide = new JoinSide(
                right.layout(),
                join.keys().stream().map(Plan.JoinKey::right).toList(),
                join.kind().keepsRight());
        boolean buildLeft = left.estimatedRows() < right.estimatedRows();
        JoinSpec spec = new JoinSpec(
                buildLeft ? leftSide : rightSide,
                buildLeft ? rightSide : leftSide,
                join.keys().stream().map(Plan.JoinKey::nullsMatch).toList(),
                join.conditions(),
                join.outputs());
        MemoryAccount memory = scope.account("a join");
        HashJoin hashJoin = new HashJoin(spec, memory);

        Flow probe = buildLeft ? right : left;
        probe.runAfter((buildLeft ? left : right).into(hashJoin.build()));
        probe.add(hashJoin, join.outputs(), Estimates.joined(join, left.estimatedRows(), right.estimatedRows()));
        probe.releaseAfterRun(memory::close);
        if (spec.build().keepsUnmatched()) {
            // Unmatched build rows come last, with NULL in every partition key.
            probe.setPartitionKeys(Map.of());
        }
        return probe;
    }
}
