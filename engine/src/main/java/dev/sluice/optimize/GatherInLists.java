package dev.sluice.optimize;

import dev.sluice.expression.Exprs;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code x = 1 OR x = 2 OR x = 3} into one lookup, and likewise {@code x <> 1 AND x <> 2 AND x <> 3}. Generated SQL
 * has thousands of such terms. Part of {@link SimplifyExpressions}.
 */
final class GatherInLists {
    private static final int MIN_TERMS = 3;

    private GatherInLists() {}

    /** The terms of an AND or an OR, with each lookup in the place of its first term. */
    static List<Expr> gather(Expr.Form.Kind kind, List<Expr> terms) {
        boolean or = kind == Expr.Form.Kind.OR;
        Map<Symbol, List<Expr>> constants = new HashMap<>();
        for (Expr term : terms) {
            Symbol column = comparedColumn(term, or);
            if (column != null) {
                constants
                        .computeIfAbsent(column, _ -> new ArrayList<>())
                        .add(term.children().getLast());
            }
        }
        Set<Symbol> done = new HashSet<>();
        List<Expr> gathered = new ArrayList<>();
        for (Expr term : terms) {
            Symbol column = comparedColumn(term, or);
            List<Expr> list = constants.getOrDefault(column, List.of());
            if (column == null || list.size() < MIN_TERMS) {
                gathered.add(term);
            } else if (done.add(column)) {
                Expr in = Exprs.predicate(Expr.Form.Kind.IN, Rewrites.concat(List.of(column), list));
                gathered.add(or ? in : Exprs.not(in));
            }
        }
        return gathered;
    }

    private static @Nullable Symbol comparedColumn(Expr term, boolean equal) {
        return Exprs.isCall(term, equal ? "=" : "<>")
                        && term.children().getLast() instanceof Expr.Constant
                        && term.children().getFirst() instanceof Symbol column
                        && !column.type().isNested()
                ? column
                : null;
    }
}
