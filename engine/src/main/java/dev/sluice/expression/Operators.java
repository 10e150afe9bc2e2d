package dev.sluice.expression;

import dev.sluice.plan.Expr;
import dev.sluice.sql.Expression;
import org.jspecify.annotations.Nullable;

/** What the planner knows about the comparison operators. */
public final class Operators {
    public static final String EQUAL = "=";
    public static final String NOT_DISTINCT = "is_not_distinct_from";
    public static final String DISTINCT = "is_distinct_from";

    private Operators() {}

    /** The operator of a comparison that is NULL when a side is; null for any other expression. */
    public static @Nullable String comparisonOf(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            return null;
        }
        return switch (call.function().name()) {
            case "=", "<>", "<", "<=", ">", ">=" -> call.function().name();
            default -> null;
        };
    }

    public static String negated(String operator) {
        return Expression.Operator.negated(operator);
    }

    /** The operator that gives the same answer with the sides swapped. */
    public static String mirrored(String operator) {
        return switch (operator) {
            case "<" -> ">";
            case "<=" -> ">=";
            case ">" -> "<";
            case ">=" -> "<=";
            default -> operator;
        };
    }
}
