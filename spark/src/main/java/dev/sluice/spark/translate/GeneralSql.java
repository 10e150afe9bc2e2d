package dev.sluice.spark.translate;

import dev.sluice.expression.Operators;
import dev.sluice.function.ScalarFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Comparisons, casts, and the functions that belong to no type. */
final class GeneralSql {
    static final String TOO_MANY_ROWS =
            "A subquery that is used as a value returned more than one row. Aggregate it, or give it ORDER BY and LIMIT 1";

    private GeneralSql() {}

    static Map<String, Call.Rule> rules() {
        Map<String, Call.Rule> rules = new HashMap<>();
        for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
            rules.put(operator, call -> comparable(call).infix(operator));
        }
        rules.put(Operators.NOT_DISTINCT, call -> comparable(call).infix("<=>"));
        rules.put(Operators.DISTINCT, call -> "(NOT " + comparable(call).infix("<=>") + ")");
        for (String name : List.of("greatest", "least")) {
            rules.put(
                    name,
                    call -> call.size() == 1 ? call.arg(0) : comparable(call).apply(name));
        }
        for (String name : List.of(ScalarFunction.CAST, ScalarFunction.TRY_CAST)) {
            rules.put(
                    name,
                    call -> CastSql.of(call.arg(0), call.type(0), call.result(), name.equals(ScalarFunction.TRY_CAST)));
        }
        rules.put(
                "error",
                call -> call.toResult("IF(" + call.arg(0) + " IS NULL, NULL, raise_error(" + call.arg(0) + "))"));
        rules.put(
                "at_most_one_row",
                call -> Call.unless(call.arg(0) + " > 1", TOO_MANY_ROWS, "(" + call.arg(0) + " <= 1)"));
        return rules;
    }

    private static Call comparable(Call call) {
        SparkTypes.checkComparable(call.type(0));
        return call;
    }
}
