package dev.sluice.bind;

import dev.sluice.expression.Exprs;
import dev.sluice.function.Argument;
import dev.sluice.plan.Expr;
import java.util.ArrayList;
import java.util.List;

/**
 * A bound expression on its way into another.
 *
 * @param kind whether it is a bare literal or a parameter, which takes its type from where it is used
 */
record Operand(Expr expr, Argument.Kind kind) {
    static Operand of(Expr expr) {
        return new Operand(expr, Argument.Kind.TYPED);
    }

    static List<Argument> arguments(List<Operand> operands) {
        List<Argument> arguments = new ArrayList<>(operands.size());
        operands.forEach(
                operand -> arguments.add(new Argument(operand.expr.type(), Exprs.valueOf(operand.expr), operand.kind)));
        return arguments;
    }

    static List<Expr> exprs(List<Operand> operands) {
        List<Expr> exprs = new ArrayList<>(operands.size());
        operands.forEach(operand -> exprs.add(operand.expr));
        return exprs;
    }
}
