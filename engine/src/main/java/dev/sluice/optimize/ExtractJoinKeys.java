package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes keys of a join's equalities between its two sides, so that it runs by hashing and not by trying every pair. */
final class ExtractJoinKeys {
    private ExtractJoinKeys() {}

    static Plan apply(Plan plan) {
        return Rewrites.bottomUp(plan, node -> node instanceof Plan.Join join ? extract(join) : node);
    }

    private static Plan extract(Plan.Join join) {
        Set<Symbol> left = new HashSet<>(join.left().outputs());
        Set<Symbol> right = new HashSet<>(join.right().outputs());
        List<Plan.JoinKey> keys = new ArrayList<>(join.keys());
        List<Expr> others = new ArrayList<>();
        for (Expr condition : join.conditions()) {
            Plan.JoinKey key = guardedKey(condition, others, left, right);
            if (key == null) {
                others.add(condition);
            } else {
                keys.add(key);
            }
        }
        return new Plan.Join(join.kind(), join.left(), join.right(), keys, others, join.outputs());
    }

    /** The key that a condition amounts to, between sides with these columns; null if it is no such equality. */
    static Plan.@Nullable JoinKey guardedKey(Expr condition, List<Expr> earlier, Set<Symbol> left, Set<Symbol> right) {
        Plan.JoinKey key = keyOf(condition, left, right);
        // The guards stay among the conditions, so the NULL that a guarded key may become pairs no rows.
        return key == null
                ? null
                : new Plan.JoinKey(
                        guarded(key.left(), guards(key.left(), earlier, left)),
                        guarded(key.right(), guards(key.right(), earlier, right)),
                        key.nullsMatch());
    }

    private static Plan.@Nullable JoinKey keyOf(Expr condition, Set<Symbol> left, Set<Symbol> right) {
        boolean nullsMatch = Exprs.isCall(condition, Operators.NOT_DISTINCT);
        if (!(nullsMatch || Exprs.isCall(condition, Operators.EQUAL)) || !condition.isDeterministic()) {
            return null;
        }
        Expr first = condition.children().get(0);
        Expr second = condition.children().get(1);
        if (isOver(first, left) && isOver(second, right)) {
            return new Plan.JoinKey(first, second, nullsMatch);
        }
        return isOver(second, left) && isOver(first, right) ? new Plan.JoinKey(second, first, nullsMatch) : null;
    }

    private static boolean isOver(Expr expr, Set<Symbol> columns) {
        Set<Symbol> used = expr.symbols();
        return !used.isEmpty() && columns.containsAll(used);
    }

    /** A key is computed for every row of its side, so one that can fail must wait for that side's earlier conditions. */
    private static List<Expr> guards(Expr key, List<Expr> earlier, Set<Symbol> side) {
        return key.canFail()
                ? earlier.stream()
                        .filter(test -> isOver(test, side) && test.isDeterministic())
                        .toList()
                : List.of();
    }

    private static Expr guarded(Expr key, List<Expr> guards) {
        return guards.isEmpty() ? key : Exprs.when(Exprs.and(guards), key);
    }
}
