package dev.sluice.bind;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The subqueries in one query's expressions. Each is joined on where its result is first needed. */
final class Subqueries {
    private final Context context;
    private final Map<Symbol, SubqueryJoin> joins = new HashMap<>();

    Subqueries(Context context) {
        this.context = context;
    }

    /** {@code clause} is the one that the subquery stands in. */
    Expr add(Expression.Subquery subquery, Clause clause) {
        return SubqueryBinder.bind(
                subquery, context, clause, join -> join.columns().forEach(column -> joins.put(column, join)));
    }

    boolean defines(Symbol symbol) {
        return joins.containsKey(symbol);
    }

    /** The symbols of an expression, and those that its subqueries take from the query. */
    Set<Symbol> symbolsBehind(Expr expr) {
        Set<Symbol> symbols = expr.symbols();
        Deque<Symbol> waiting = new ArrayDeque<>(joins.isEmpty() ? List.of() : symbols);
        while (!waiting.isEmpty()) {
            SubqueryJoin join = joins.get(waiting.removeFirst());
            if (join != null) {
                Exprs.symbols(join.outer().arguments()).stream()
                        .filter(symbols::add)
                        .forEach(waiting::add);
            }
        }
        return symbols;
    }

    /** See {@link Outer#regroup}. Does nothing for a symbol that no subquery defines. */
    void regroup(Symbol symbol, UnaryOperator<Expr> rewrite) {
        SubqueryJoin join = joins.get(symbol);
        if (join != null) {
            join.outer().regroup(rewrite);
        }
    }

    boolean isIn(Expr expr) {
        return !joins.isEmpty() && expr.anyMatch(part -> part instanceof Symbol symbol && defines(symbol));
    }

    /** The conjuncts of a filter or a join, without the subqueries' parts that only tell NULL from false. */
    List<Expr> conjuncts(Expr condition) {
        return Exprs.conjuncts(isIn(condition) ? TruthTests.whenTrue(condition) : condition);
    }

    /** Likewise for the conditions of CASE in any expression. */
    Expr simplify(Expr expr) {
        return isIn(expr) ? TruthTests.inCases(expr) : expr;
    }

    /** The rows that pass. A subquery sees only those that passed the conditions before it, and the safe plain ones after it. */
    Plan filter(Plan input, Expr condition) {
        List<Expr> first = new ArrayList<>();
        List<Expr> later = new ArrayList<>();
        for (Expr conjunct : conjuncts(condition)) {
            boolean early = !isIn(conjunct) && (later.isEmpty() || (!conjunct.canFail() && conjunct.isDeterministic()));
            (early ? first : later).add(conjunct);
        }
        Plan plan = Plans.filter(input, first);
        for (int from = 0, to; from < later.size(); from = to) {
            to = from + 1;
            while (to < later.size() && isConstant(later.get(to))) {
                to++;
            }
            List<Expr> step = List.copyOf(later.subList(from, to));
            plan = Plans.filter(joinTo(plan, step), step);
            context.budget().countSubqueryJoins(1);
        }
        return plan;
    }

    private boolean isConstant(Expr expr) {
        return expr.symbols().stream().map(joins::get).allMatch(join -> join == null || join.isConstant());
    }

    /** The input with the columns that these expressions need. */
    Plan joinTo(Plan input, Collection<? extends Expr> exprs) {
        if (joins.isEmpty()) {
            return input;
        }
        List<SubqueryJoin> needed = new ArrayList<>();
        collect(exprs, new HashSet<>(input.outputs()), needed);
        List<Plan> rows = needed.stream()
                .filter(SubqueryJoin::isConstant)
                .map(SubqueryJoin::plan)
                .toList();
        Plan plan = rows.isEmpty() ? input : Plans.join(Plan.JoinKind.INNER, input, sideBySide(rows), List.of());
        for (SubqueryJoin join : needed) {
            if (!join.isConstant()) {
                context.budget().countSubqueryJoins(join.weight());
                plan = join.onto(plan);
            }
        }
        return plan;
    }

    /** Each comes after those whose results it takes. */
    private void collect(Collection<? extends Expr> exprs, Set<Symbol> present, List<SubqueryJoin> needed) {
        for (Symbol symbol : Exprs.symbols(exprs)) {
            SubqueryJoin join = joins.get(symbol);
            if (join != null && !present.contains(symbol)) {
                present.addAll(join.columns());
                collect(join.outer().arguments(), present, needed);
                needed.add(join);
            }
        }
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
