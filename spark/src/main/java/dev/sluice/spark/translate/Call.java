package dev.sluice.spark.translate;

import dev.sluice.expression.Exprs;
import dev.sluice.plan.Expr;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A call of a function, as a {@link Rule} sees it. An argument is translated only if it is asked for. */
record Call(Expr.Call call, ExprSql translator) {
    /** Translates the calls of one name. */
    interface Rule {
        /** SQL whose type is the carrier of the call's; null for a form of the function that Spark has no match for. */
        @Nullable
        String sql(Call call);
    }

    String name() {
        return call.function().name();
    }

    Type result() {
        return call.type();
    }

    int size() {
        return call.children().size();
    }

    Type type(int argument) {
        return call.children().get(argument).type();
    }

    boolean takesOnly(Predicate<Type> test) {
        return call.children().stream().map(Expr::type).allMatch(test);
    }

    String arg(int argument) {
        return translator.of(call.children().get(argument));
    }

    String arg(int argument, Type type) {
        return type(argument).equals(type) ? arg(argument) : SparkTypes.cast(arg(argument), type);
    }

    /** Null unless the argument is a constant other than NULL. */
    @Nullable
    Value constant(int argument) {
        Value value = Exprs.valueOf(call.children().get(argument));
        return value == null || value.isNull() ? null : value;
    }

    /** The Spark function on all arguments. */
    String apply(String function) {
        return function + "(" + translator.list(call.children()) + ")";
    }

    String infix(String operator) {
        return "(" + arg(0) + " " + operator + " " + arg(1) + ")";
    }

    String toResult(String sql) {
        return SparkTypes.cast(sql, result());
    }

    /** The value, unless the condition holds. Then the job fails, where Spark would have given another answer than ours. */
    static String unless(String condition, String problem, String value) {
        return "IF(" + condition + ", raise_error(" + Literals.string(problem) + "), " + value + ")";
    }
}
