package dev.sluice.bind;

import dev.sluice.expression.Exprs;
import dev.sluice.plan.Expr;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Restates a condition for a place where NULL and false mean the same, dropping the parts that can only give NULL. */
final class TruthTests {
    private TruthTests() {}

    /** True exactly when the condition is. */
    static Expr whenTrue(Expr condition) {
        return when(true, condition);
    }

    static Expr inCases(Expr expr) {
        if (!Exprs.is(expr, Expr.Form.Kind.CASE)) {
            return Exprs.mapChildren(expr, TruthTests::inCases);
        }
        List<Expr> children = new ArrayList<>(expr.children());
        for (int i = 0; i < children.size(); i++) {
            boolean condition = i % 2 == 0 && i + 1 < children.size();
            children.set(i, condition ? whenTrue(children.get(i)) : inCases(children.get(i)));
        }
        return expr.withChildren(children);
    }

    private static Expr when(boolean outcome, Expr condition) {
        if (condition instanceof Expr.Constant constant) {
            return constant.value().equals(outcome ? Value.TRUE : Value.FALSE) ? Exprs.TRUE : Exprs.FALSE;
        }
        if (Exprs.is(condition, Expr.Form.Kind.NOT)) {
            return when(!outcome, condition.children().getFirst());
        }
        boolean and = Exprs.is(condition, Expr.Form.Kind.AND);
        if (!and && !Exprs.is(condition, Expr.Form.Kind.OR)) {
            return outcome ? inCases(condition) : Exprs.not(inCases(condition));
        }
        List<Expr> terms = Exprs.map(condition.children(), child -> when(outcome, child));
        if (and == outcome) {
            return terms.contains(Exprs.FALSE) ? Exprs.FALSE : Exprs.and(terms);
        }
        terms.removeIf(Exprs.FALSE::equals);
        return Exprs.or(terms);
    }
}
