package dev.sluice.exec;

import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.exec.stream.InsertSink;
import dev.sluice.exec.stream.ResultSink;
import dev.sluice.exec.write.CopySink;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.spi.TableWrite;
import dev.sluice.table.MemoryWrite;
import dev.sluice.vector.Batch;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs plans. Interrupting the calling thread stops the query. */
public final class QueryRunner {

    private final Resources resources;
    private final boolean preserveOrder;
    private final boolean pruning;
    private final Measurements measurements = new Measurements();
    private @Nullable Consumer<Plan> dryRun;
    private boolean skipsPlans;

    /**
     * @param preserveOrder whether a COPY keeps the order of its input when the query has no ORDER BY
     * @param pruning false reads everything, which tests use to show that pruning changes no result
     */
    public QueryRunner(Resources resources, boolean preserveOrder, boolean pruning) {
        this.resources = resources;
        this.preserveOrder = preserveOrder;
        this.pruning = pruning;
    }

    /** Of all plans that it has run. */
    public Measurements measurements() {
        return measurements;
    }

    /** From now on a plan only has its inputs listed, and goes to this consumer. It gives no rows. */
    public void dryRun(Consumer<Plan> plans) {
        dryRun = plans;
    }

    /** From now on a plan is not even looked at. It gives no rows. */
    public void skipPlans() {
        skipsPlans = true;
    }

    public boolean skipsPlans() {
        return skipsPlans;
    }

    private boolean rehearse(Plan plan) {
        if (dryRun == null) {
            return skipsPlans;
        }
        try (QueryScope scope = new QueryScope(resources, measurements)) {
            new FlowPlanner(scope, pruning).plan(plan);
        }
        dryRun.accept(plan);
        return true;
    }

    /** Hands the rows to the consumer in order, one call at a time, on the workers' threads. */
    public void query(Plan plan, Consumer<Batch> consumer) {
        measurements.setRoot("Result", plan);
        if (!rehearse(plan)) {
            lookUp(plan, consumer);
        }
    }

    /** Like {@link #query}, for rows that binding needs. It runs even in a dry run. */
    public void lookUp(Plan plan, Consumer<Batch> consumer) {
        try (QueryScope scope = new QueryScope(resources, measurements)) {
            Flow flow = new FlowPlanner(scope, pruning).plan(plan);
            Stage.runAll(
                    flow.into(new ResultSink(
                            Symbol.typesOf(plan.outputs()), consumer, scope.account("a query's result"))),
                    scope.workers());
        }
    }

    /** Writes the rows to the target and finishes it; closing it is left to the caller. Tells how many rows there were. */
    public long copy(Plan plan, CopyTarget target) {
        measurements.setRoot("Copy to " + target.description(), plan);
        return rehearse(plan) || !target.takesRows()
                ? 0
                : copyRows(plan, target, new QueryScope(resources, measurements));
    }

    private long copyRows(Plan plan, CopyTarget target, QueryScope scope) {
        try (scope) {
            Flow flow = new FlowPlanner(scope, pruning).plan(plan);
            boolean ordered = flow.isOrdered() && (preserveOrder || isSorted(plan));
            boolean morselsEndPartitions = flow.keepTogether(
                    target.partitionColumns().stream().map(plan.outputs()::get).toList());
            CopySink sink = new CopySink(
                    target,
                    Symbol.typesOf(plan.outputs()),
                    scope.resources().threads(),
                    scope.account("the rows buffered for " + target.description()),
                    ordered,
                    morselsEndPartitions);
            Workers workers = scope.workers();
            target.sortedBy(ordered ? OutputOrder.of(plan) : List.of());
            target.start(workers::stop);
            Stage.runAll(flow.into(sink), workers);
            return sink.rows();
        }
    }

    /**
     * Gives the rows to the write and tells how many there were; applying it is left to the caller. A plan without columns
     * is run only for the rows that it removes.
     *
     * @param title how a profile names what takes the rows
     * @return empty if the plan was only rehearsed
     */
    public OptionalLong write(String title, Plan plan, TableWrite write) {
        measurements.setRoot(title, plan);
        if (rehearse(plan)) {
            return OptionalLong.empty();
        }
        if (plan.outputs().isEmpty()) {
            run(plan, () -> _ -> {});
            return OptionalLong.of(0);
        }
        if (write instanceof MemoryWrite inMemory) {
            measurements.addAccount(inMemory.memory());
            run(plan, new InsertSink(inMemory.insertion()));
            return OptionalLong.of(inMemory.insertion().rows());
        }
        return OptionalLong.of(copyRows(plan, write.target(), scopeOfWrite(plan)));
    }

    /** Scripts of single-row INSERTs would spend their time starting threads. */
    private QueryScope scopeOfWrite(Plan plan) {
        Plan source = plan;
        while (source instanceof Plan.Project project) {
            source = project.input();
        }
        return source instanceof Plan.Values values && values.rows().size() <= Batch.MAX_ROWS
                ? QueryScope.onCallersThread(resources, measurements)
                : new QueryScope(resources, measurements);
    }

    private void run(Plan plan, Sink sink) {
        try (QueryScope scope = scopeOfWrite(plan)) {
            Stage.runAll(new FlowPlanner(scope, pruning).plan(plan).into(sink), scope.workers());
        }
    }

    private static boolean isSorted(Plan plan) {
        return plan instanceof Plan.Sort || (plan instanceof Plan.Unary unary && isSorted(unary.input()));
    }
}
