package dev.sluice.unnest;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A correlated plan taken apart. For an outer row, its rows are those of an uncorrelated plan that pass the conditions.
 *
 * @param lookup if not null, the plan is first reduced to one row: the one that passes these conditions, or else NULLs
 * @param values the columns that are still to be computed, from the plan's and the outer row's
 */
record Lifted(Plan plan, @Nullable List<Expr> lookup, List<Expr> conditions, Map<Symbol, Expr> values) {
    Lifted where(List<Expr> more) {
        return new Lifted(
                plan, lookup, Stream.concat(conditions.stream(), more.stream()).toList(), values);
    }
}
