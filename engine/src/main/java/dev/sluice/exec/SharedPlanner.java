package dev.sluice.exec;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.pipeline.Source;
import dev.sluice.exec.stream.SpoolSink;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Shared;
import dev.sluice.plan.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Plans each shared plan once. Its stages stand before each of its readers, and run at the first of those places. */
final class SharedPlanner {
    private final QueryScope scope;
    private final Function<Plan, Flow> planner;
    private final Map<Shared, Stored> stored = new HashMap<>();

    private record Stored(
            SpoolSink sink, List<Stage> stages, boolean ordered, MemoryAccount memory, AtomicInteger readers) {}

    SharedPlanner(QueryScope scope, Function<Plan, Flow> planner) {
        this.scope = scope;
        this.planner = planner;
    }

    Flow read(Plan.SharedScan scan) {
        Plan plan = scan.shared().plan();
        if (!stored.containsKey(scan.shared())) {
            Flow flow = planner.apply(plan);
            MemoryAccount memory =
                    scope.account("the shared rows of " + scan.shared().name());
            SpoolSink sink = new SpoolSink(Symbol.typesOf(plan.outputs()), memory);
            stored.put(scan.shared(), new Stored(sink, flow.into(sink), flow.isOrdered(), memory, new AtomicInteger()));
        }
        Stored rows = requireNonNull(stored.get(scan.shared()));
        Source source = rows.sink().reader(Symbol.indexesIn(plan.outputs(), scan.columns()));
        Flow flow = new Flow(source, null, rows.stages(), scan.outputs(), rows.ordered());
        rows.readers().incrementAndGet();
        flow.releaseAfterRun(() -> {
            if (rows.readers().decrementAndGet() == 0) {
                rows.memory().close();
            }
        });
        return flow;
    }
}
