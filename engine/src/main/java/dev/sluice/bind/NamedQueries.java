package dev.sluice.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.Correlations;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Shared;
import dev.sluice.sql.Query;
import dev.sluice.sql.Reshaping;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The views and WITH queries of one statement. Each use is bound anew, which keeps the limits and gives it symbols of
 * its own; where sharing is called for, it then reads the plan of the first use instead of its own.
 */
final class NamedQueries {
    private IdentityHashMap<Object, Shared> shared = new IdentityHashMap<>();
    private final IdentityHashMap<Context.Visible, Outer> outers = new IdentityHashMap<>();

    private final IdentityHashMap<Query.Definition, Source.Pending> workingTables = new IdentityHashMap<>();

    private final IdentityHashMap<Reshaping.Axis, List<PivotCells.Cell>> pivotCells = new IdentityHashMap<>();

    private final Map<List<?>, Views.View> views = new HashMap<>();

    /** All uses of a view get one object, by which they can share their rows. */
    Views.View view(List<?> key, Supplier<Views.View> open) {
        return views.computeIfAbsent(key, _ -> open.get());
    }

    /** A PIVOT that is bound several times looks for its values once. */
    List<PivotCells.Cell> cellsOf(Reshaping.Axis axis, Supplier<List<PivotCells.Cell>> find) {
        List<PivotCells.Cell> cells = pivotCells.get(axis);
        if (cells == null) {
            cells = find.get();
            pivotCells.put(axis, cells);
        }
        return cells;
    }

    /** Makes the name of a recursive query, within its step, stand for the rows of the last round. */
    void defineWorkingTable(Query.Definition definition, Source.Pending rows) {
        workingTables.put(definition, rows);
    }

    Source.@Nullable Pending workingTable(Query.Definition definition) {
        return workingTables.get(definition);
    }

    /** Binds a plan that shares nothing with the statement's, since optimizing it rewrites what it shares. */
    Source apart(Supplier<Source> binding) {
        IdentityHashMap<Object, Shared> own = shared;
        shared = new IdentityHashMap<>();
        IdentityHashMap<Query.Definition, Source.Pending> working = new IdentityHashMap<>(workingTables);
        workingTables.replaceAll((_, _) -> _ -> {
            throw SluiceException.unsupported(
                    "Reading a recursive query's last round for a LIMIT, a PIVOT or an argument");
        });
        try {
            return binding.get();
        } finally {
            shared = own;
            working.forEach(workingTables::put);
        }
    }

    /** Notes which queries lie around the innermost {@code count} WITH queries. Where these are used plays no part. */
    void enter(Context context, int count, @Nullable Outer outer) {
        Context.Visible visible = context.definitions();
        for (int i = 0; outer != null && i < count; i++) {
            outers.put(requireNonNull(visible), outer);
            visible = visible.context().definitions();
        }
    }

    /** A WITH query is shared unless it is cheaper to read again, or says NOT MATERIALIZED; a random one always is. */
    Source use(Context.Visible visible, Source.Pending pending) {
        Outer outer = outers.get(visible);
        Source source = pending.bind(outer);
        Plan plan = source.plan();
        Query.Materialization written = visible.definition().materialization();
        boolean wanted = switch (written) {
            case ALWAYS -> true;
            case DEFAULT -> !Plans.isFilteredScan(plan) || !Plans.isDeterministic(plan);
            case NEVER -> !Plans.isDeterministic(plan);
        };
        return wanted && (outer == null || !new Correlations().isCorrelated(plan))
                ? share(visible, visible.definition().name(), source, written == Query.Materialization.ALWAYS)
                : source;
    }

    /** A view is shared only if it aggregates, so that its rows are few beside the work for them, and is not random. */
    Source use(Views.View view, Source source) {
        Plan top = source.plan();
        while (top instanceof Plan.Project || top instanceof Plan.Filter) {
            top = top.inputs().getFirst();
        }
        return top instanceof Plan.Aggregate && Plans.isDeterministic(source.plan())
                ? share(view, view.definition().name(), source, false)
                : source;
    }

    private Source share(Object key, String name, Source source, boolean pinned) {
        Plan plan = source.plan();
        Shared first = shared.computeIfAbsent(key, _ -> new Shared(name, plan, Plans.isDeterministic(plan), pinned));
        // Two uses that are filtered to different partitions may have found different columns there.
        return fields(first.plan()).equals(fields(plan))
                ? new Source(first.read(plan.outputs()), source.columns())
                : source;
    }

    private static List<String> fields(Plan plan) {
        return plan.outputs().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }
}
