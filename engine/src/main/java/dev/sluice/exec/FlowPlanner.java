package dev.sluice.exec;

import dev.sluice.estimate.Estimator;
import dev.sluice.exec.aggregate.AggregateSpec;
import dev.sluice.exec.aggregate.HashAggregate;
import dev.sluice.exec.aggregate.MorselAggregate;
import dev.sluice.exec.sort.SortColumn;
import dev.sluice.exec.sort.SortSink;
import dev.sluice.exec.sort.SortSpec;
import dev.sluice.exec.stream.ExpandTransform;
import dev.sluice.exec.stream.ExplodeTransform;
import dev.sluice.exec.stream.FilterTransform;
import dev.sluice.exec.stream.LimitSink;
import dev.sluice.exec.stream.RemovalTransform;
import dev.sluice.exec.stream.RepeatTransform;
import dev.sluice.exec.stream.ValuesSource;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the operator for each node of a plan, from the leaves up. */
final class FlowPlanner {
    private final QueryScope scope;
    private final boolean pruning;
    private final SharedPlanner shared;
    private final Estimator estimator;

    /** Within a round of a recursive query, the rows of the nodes that are known already; otherwise null. */
    private final Function<Plan, @Nullable Flow> stored;

    FlowPlanner(QueryScope scope, boolean pruning) {
        this(scope, pruning, new Estimator(), _ -> null);
    }

    private FlowPlanner(QueryScope scope, boolean pruning, Estimator estimator, Function<Plan, @Nullable Flow> stored) {
        this.scope = scope;
        this.pruning = pruning;
        this.estimator = estimator;
        this.stored = stored;
        shared = new SharedPlanner(scope, this::plan);
    }

    /** A planner for one round of a recursive query. */
    FlowPlanner forRound(QueryScope round, Function<Plan, @Nullable Flow> known) {
        return new FlowPlanner(round, pruning, estimator, plan -> {
            Flow rows = known.apply(plan);
            return rows != null ? rows : stored.apply(plan);
        });
    }

    /** The flow's columns are the plan's outputs, in order. */
    Flow plan(Plan plan) {
        return scope.measurements().measured(plan, () -> operator(plan));
    }

    private Flow operator(Plan plan) {
        Flow known = stored.apply(plan);
        return known != null
                ? known
                : switch (plan) {
                    case Plan.TableScan scan -> ScanPlanner.plan(scan, estimator, scope, pruning);
                    case Plan.SharedScan scan -> shared.read(scan);
                    case Plan.Values values ->
                        new Flow(new ValuesSource(values), null, List.of(), values.outputs(), true);

                    case Plan.Filter filter -> filter(filter);
                    case Plan.Project project -> project(project);
                    case Plan.Join join ->
                        JoinPlanner.plan(join, plan(join.left()), plan(join.right()), estimator, scope);
                    case Plan.Aggregate aggregate -> aggregate(aggregate);
                    case Plan.UnionAll union -> UnionPlanner.plan(union, this::plan, scope);
                    case Plan.Expand expand -> expand(expand);
                    case Plan.Removal removal -> removal(removal);
                    case Plan.Repeat repeat -> repeat(repeat);
                    case Plan.Explode explode -> explode(explode);
                    case Plan.Recursion recursion -> RecursionPlanner.plan(recursion, Long.MAX_VALUE, this, scope);
                    case Plan.LastRound _ ->
                        throw new IllegalStateException("A recursive step is planned outside its rounds");
                    case Plan.Sort sort -> sort(sort, Long.MAX_VALUE);
                    case Plan.Limit limit -> limit(limit);
                    case Plan.Window window -> WindowPlanner.plan(window, plan(window.input()), scope);
                    case Plan.FirstRows first -> WindowPlanner.plan(first, plan(first.input()), scope);
                };
    }

    private Flow filter(Plan.Filter filter) {
        Flow flow = plan(filter.input());
        Map<Symbol, ScanFilters.Origin> origins = flow.origins();
        flow.add(new FilterTransform(filter.conditions(), flow.layout()), flow.layout());
        flow.setOrigins(origins);
        return flow;
    }

    private Flow project(Plan.Project project) {
        Flow flow = plan(project.input());
        flow.project(project.outputs(), project.expressions());
        return flow;
    }

    private Flow aggregate(Plan.Aggregate aggregate) {
        AggregateSpec spec = new AggregateSpec(aggregate);
        MemoryAccount memory = scope.account("an aggregation");
        Flow input = plan(aggregate.input());
        input.project(spec.inputs(), spec.inputs());

        int workers = scope.resources().threads();
        Map<Symbol, ScanFilters.Origin> keyOrigins = new HashMap<>(input.origins());
        keyOrigins.keySet().retainAll(aggregate.keys());
        if (input.keepTogether(aggregate.keys())) {
            scope.measurements().note("one partition at a time");
            input.add(new MorselAggregate(spec, memory, workers), aggregate.outputs());
            input.setOrigins(keyOrigins);
            input.forgetOrder();
            input.releaseAfterRun(memory::close);
            return input;
        }
        HashAggregate sink = new HashAggregate(spec, memory, workers, estimator.rows(aggregate.input()));
        Flow results = new Flow(sink.results(), null, input.into(sink), aggregate.outputs(), false);
        results.setOrigins(keyOrigins);
        results.releaseAfterRun(memory::close);
        return results;
    }

    private Flow expand(Plan.Expand expand) {
        Flow flow = plan(expand.input());
        flow.add(new ExpandTransform(expand.copies(), flow.layout()), expand.outputs());
        return flow;
    }

    private Flow repeat(Plan.Repeat repeat) {
        Flow flow = plan(repeat.input());
        List<Symbol> layout = flow.layout();
        flow.add(new RepeatTransform(Symbol.indexIn(layout, repeat.times()), layout.size()), layout);
        return flow;
    }

    private Flow removal(Plan.Removal removal) {
        Flow flow = plan(removal.input());
        flow.add(
                new RemovalTransform(
                        removal, flow.layout(), scope.measurements().changed()),
                flow.layout());
        return flow;
    }

    private Flow explode(Plan.Explode explode) {
        Flow flow = plan(explode.input());
        Map<Symbol, ScanFilters.Origin> origins = flow.origins();
        flow.add(new ExplodeTransform(explode, flow.layout()), explode.outputs());
        flow.setOrigins(origins);
        return flow;
    }

    private Flow sort(Plan.Sort sort, long rowsWanted) {
        Flow input = plan(sort.input());
        MemoryAccount memory = scope.account("an ORDER BY");
        SortSink sink = new SortSink(new SortSpec(
                Symbol.typesOf(input.layout()),
                SortColumn.of(sort.keys(), input.layout()),
                rowsWanted,
                SortSpec.NO_GROUPS,
                scope.resources().threads(),
                memory));
        Flow results = new Flow(sink, null, input.into(sink), input.layout(), true);
        results.releaseAfterRun(sink::clear);
        results.releaseAfterRun(memory::close);
        return results;
    }

    private Flow limit(Plan.Limit limit) {
        long end = limit.count() + Math.min(limit.offset(), Long.MAX_VALUE - limit.count());
        Flow input = planFirstRows(limit.input(), end);
        MemoryAccount memory = scope.account("a LIMIT");
        LimitSink sink = new LimitSink(Symbol.typesOf(input.layout()), limit.offset(), end, memory);
        Flow results = new Flow(sink, null, input.into(sink), input.layout(), input.isOrdered());

        results.releaseAfterRun(memory::close);
        return results;
    }

    /** Plans a node of which only the first rows are read, which spares a sort from keeping the rest, and ends a recursion. */
    private Flow planFirstRows(Plan plan, long rows) {
        return scope.measurements().measured(plan, () -> firstRowsOperator(plan, rows));
    }

    private Flow firstRowsOperator(Plan plan, long rows) {
        Flow known = stored.apply(plan);
        if (known != null) {
            return known;
        }
        if (plan instanceof Plan.Recursion recursion) {
            return RecursionPlanner.plan(recursion, rows, this, scope);
        }
        if (plan instanceof Plan.Project project) {
            Flow flow = planFirstRows(project.input(), rows);
            flow.project(project.outputs(), project.expressions());
            return flow;
        }
        return plan instanceof Plan.Sort sort ? sort(sort, rows) : operator(plan);
    }
}
