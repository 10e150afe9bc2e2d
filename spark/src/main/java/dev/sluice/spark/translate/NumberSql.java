package dev.sluice.spark.translate;

import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arithmetic and rounding. In ANSI mode Spark fails on overflow as we do, once a result is cast to our type for it. */
final class NumberSql {
    static final String INFINITY = "CAST('Infinity' AS DOUBLE)";

    private NumberSql() {}

    static Map<String, Call.Rule> rules() {
        Map<String, Call.Rule> rules = new HashMap<>();
        rules.put("+", call -> call.size() == 1 ? call.arg(0) : exact(call, call.infix("+")));
        rules.put("-", call -> exact(call, call.size() == 1 ? negated(call) : call.infix("-")));
        rules.put("*", call -> exact(call, call.infix("*")));
        rules.put("/", call -> byNonZero(call) ? call.toResult(call.infix("/")) : inDoubles(call, "sluice_divide"));
        rules.put("//", NumberSql::quotient);
        rules.put("%", NumberSql::remainder);
        rules.put(
                "abs",
                call -> SparkTypes.isDecimal(call.result())
                        ? call.toResult("greatest(" + call.arg(0) + ", " + negated(call) + ")")
                        : call.apply("abs"));
        rules.put(
                "sign",
                call -> call.toResult("signum(nanvl(" + SparkTypes.cast(call.arg(0), Type.DOUBLE) + ", 0.0D))"));
        for (String name : List.of("round", "trunc", "floor", "ceil")) {
            rules.put(name, NumberSql::rounded);
        }
        for (String name : List.of("sqrt", "sin", "cos", "tan", "asin", "acos", "atan")) {
            rules.put(name, call -> call.apply(name));
        }
        for (String name : List.of("exp", "ln", "log10", "pow")) {
            rules.put(name, call -> call.apply("sluice_" + name));
        }
        rules.put("log", call -> call.size() == 1 ? call.apply("sluice_log10") : null);
        rules.put("isnan", call -> "(" + call.arg(0) + " = CAST('NaN' AS DOUBLE))");
        rules.put("isinf", call -> "(" + call.apply("abs") + " = " + INFINITY + ")");
        rules.put("isfinite", call -> "(" + call.apply("abs") + " < " + INFINITY + ")");
        Map.of("&", "&", "|", "|", "xor", "^")
                .forEach((name, operator) ->
                        rules.put(name, call -> SparkTypes.isDecimal(call.result()) ? null : call.infix(operator)));
        rules.replaceAll((_, rule) -> call ->
                call.takesOnly(Type::isNumeric) && !SparkTypes.isUnsigned(call.result()) ? rule.sql(call) : null);
        return rules;
    }

    private static String exact(Call call, String sql) {
        return SparkTypes.isDecimal(call.result()) ? call.toResult(sql) : sql;
    }

    /** Spark's own minus sign and abs round a DECIMAL to 34 digits. */
    private static String negated(Call call) {
        return "(" + (SparkTypes.isDecimal(call.result()) ? "0BD " : "") + "- " + call.arg(0) + ")";
    }

    private static boolean byNonZero(Call call) {
        Value divisor = call.constant(1);
        return divisor != null && divisor.asDouble() != 0;
    }

    private static String inDoubles(Call call, String function) {
        String sql = IntStream.range(0, call.size())
                .mapToObj(i -> call.arg(i, Type.DOUBLE))
                .collect(Collectors.joining(", ", function + "(", ")"));
        return call.result().equals(Type.DOUBLE) ? sql : call.toResult(sql);
    }

    private static String quotient(Call call) {
        return SparkTypes.isDecimal(call.result())
                ? call.apply("sluice_quotient")
                : call.toResult(call.infix(call.result().isInteger() ? "div" : "/"));
    }

    private static String remainder(Call call) {
        boolean canFail = call.call().function().traits().canFail();
        if (call.result().isFloatingPoint() && !canFail) {
            return inDoubles(call, "sluice_remainder");
        }
        if (canFail && call.result().isInteger() && !SparkTypes.isDecimal(call.result())) {
            // The least integer overflows when it is divided by -1.
            return "IF(" + call.arg(1) + " = -1, " + negated(call) + " * 0Y, " + call.infix("%") + ")";
        }
        return exact(call, call.infix("%"));
    }

    private static @Nullable String rounded(Call call) {
        String name = call.name();
        boolean hasPlaces = call.size() == 2;
        if (call.result().isFloatingPoint()) {
            return hasPlaces || name.equals("floor") || name.equals("ceil")
                    ? inDoubles(call, "sluice_" + name)
                    : call.toResult("sluice_" + name + "(" + call.arg(0, Type.DOUBLE) + ", 0.0D)");
        }
        Value given = hasPlaces ? call.constant(1) : Value.ofWord(Type.INTEGER, 0);
        if (given == null || given.word() < -Type.MAX_WORD_PRECISION) {
            return null;
        }
        long places = given.word();
        if (places >= call.type(0).scale()) {
            return call.arg(0, call.result());
        }
        String value = SparkTypes.isDecimal(call.type(0)) ? call.arg(0) : call.arg(0, Type.HUGEINT);
        UnaryOperator<String> by = function -> function + "(" + value + ", " + places + ")";
        return call.toResult(
                name.equals("trunc")
                        ? "IF(" + value + " < 0, " + by.apply("ceil") + ", " + by.apply("floor") + ")"
                        : by.apply(name));
    }
}
