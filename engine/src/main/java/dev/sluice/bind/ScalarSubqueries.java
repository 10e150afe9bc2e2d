package dev.sluice.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.function.AggregateFunction;
import dev.sluice.function.Argument;
import dev.sluice.function.Functions;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The subqueries in one query's expressions. Each is a plan of one row, joined on where its value is first needed. */
final class ScalarSubqueries {
    private final Context context;
    private final Scope scope;
    private final Map<Symbol, Plan> plans = new HashMap<>();

    ScalarSubqueries(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
    }

    Symbol add(Expression.Subquery subquery) {
        Source source =
                QueryBinder.prepare(subquery.query(), context, Hints.NONE).bind(scope);
        if (source.columns().size() != 1) {
            throw SluiceException.usage("A subquery that stands for a value must have one column, not "
                    + source.columns().size());
        }
        Symbol column = (Symbol) source.columns().getFirst().use();
        Symbol value = new Symbol(column.name(), column.type());
        AggregateFunction single = Functions.aggregate("single_value", List.of(Argument.of(column.type())));
        Plan.AggregateCall call = new Plan.AggregateCall(value, single, List.of(column), false, null);
        plans.put(value, new Plan.Aggregate(source.plan(), List.of(), List.of(call)));
        return value;
    }

    boolean defines(Symbol symbol) {
        return plans.containsKey(symbol);
    }

    /** The input with the values that these expressions need. */
    Plan joinTo(Plan input, Collection<Expr> exprs) {
        if (plans.isEmpty()) {
            return input;
        }
        Set<Symbol> needed = Exprs.symbols(exprs);
        needed.retainAll(plans.keySet());
        input.outputs().forEach(needed::remove);
        List<Plan> rows =
                needed.stream().map(symbol -> requireNonNull(plans.get(symbol))).toList();
        return rows.isEmpty() ? input : Plans.join(Plan.JoinKind.INNER, input, sideBySide(rows), List.of());
    }

    /** A balanced tree, so that many subqueries make no deep plan. */
    private static Plan sideBySide(List<Plan> rows) {
        if (rows.size() == 1) {
            return rows.getFirst();
        }
        int half = rows.size() / 2;
        Plan left = sideBySide(rows.subList(0, half));
        return Plans.join(Plan.JoinKind.INNER, left, sideBySide(rows.subList(half, rows.size())), List.of());
    }
}
