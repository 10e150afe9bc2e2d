package dev.sluice.spark.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.AggregateFunction;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls of an aggregation. The binder splits some in two: a first step for grouping sets, or a window that sorts each
 * group. Spark has its own ways for both, so such a first half only packs the arguments of each row that counts into a
 * struct, and the second half does the whole aggregate on those.
 */
final class GroupSql {
    private static final String FIRST_STEP = "partial_";
    private static final String SECOND_STEP = "merge_";

    private final ExprSql exprs;
    private final Map<Symbol, Plan.AggregateCall> firstSteps = new HashMap<>();
    private final Map<Symbol, WindowCall> sortedCalls = new HashMap<>();

    GroupSql(ExprSql exprs) {
        this.exprs = exprs;
    }

    static boolean isFirstStep(Plan.Aggregate aggregate) {
        return !aggregate.calls().isEmpty()
                && aggregate.calls().getFirst().function().name().startsWith(FIRST_STEP);
    }

    String pack(Plan.AggregateCall firstStep) {
        firstSteps.put(firstStep.output(), firstStep);
        return packed(
                "0",
                firstStep.arguments(),
                firstStep.filter() == null ? List.of() : List.of(exprs.of(firstStep.filter())));
    }

    /** {@code window} has the partition and the order. */
    String pack(WindowCall call, String window, boolean isOrdered) {
        if (!isOrdered) {
            throw Refusal.ofUnordered(call.function().name().replace("_value", ""));
        }
        sortedCalls.put(call.output(), call);
        List<String> conditions = new ArrayList<>();
        if (call.filter() != null) {
            conditions.add(exprs.of(call.filter()));
        }
        if (call.ignoreNulls()) {
            conditions.add(exprs.of(call.arguments().getFirst()) + " IS NOT NULL");
        }
        return packed(
                call.function().kind() == WindowFunction.Kind.QUANTILE ? "0" : "row_number() OVER (" + window + ")",
                call.arguments(),
                conditions);
    }

    private String packed(String place, List<? extends Expr> arguments, List<String> conditions) {
        String struct = IntStream.range(0, arguments.size())
                .mapToObj(i -> ", 'a" + i + "', " + exprs.of(arguments.get(i)))
                .collect(Collectors.joining("", "named_struct('place', " + place, ")"));
        return conditions.isEmpty() ? struct : "IF(" + String.join(" AND ", conditions) + ", " + struct + ", NULL)";
    }

    String of(Plan.AggregateCall call) {
        String name = call.function().name();
        Type result = call.output().type();
        String filter = call.filter() == null ? null : exprs.of(call.filter());
        Symbol first =
                call.arguments().isEmpty() ? call.output() : call.arguments().getFirst();
        if (name.startsWith(SECOND_STEP)) {
            Plan.AggregateCall step = requireNonNull(firstSteps.get(first));
            return unpacked(step.function(), first, filter, false).of(name.substring(SECOND_STEP.length()), result);
        }
        WindowCall sorted = sortedCalls.remove(first);
        if (sorted != null) {
            return ofSorted(sorted);
        }
        List<String> arguments = call.arguments().stream().map(exprs::of).toList();
        return new AggregateSql(call.function(), arguments, filter, call.distinct(), "").of(name, result);
    }

    /** Called at the end, since any other use of packed arguments would take them for a result. */
    void checkAllUnpacked() {
        if (!sortedCalls.isEmpty()) {
            throw Refusal.of("This use of the aggregate "
                    + sortedCalls.keySet().iterator().next());
        }
    }

    private AggregateSql unpacked(
            AggregateFunction function, Symbol packed, @Nullable String filter, boolean distinct) {
        String struct = exprs.of(packed);
        List<String> arguments = IntStream.range(0, function.parameterTypes().size())
                .mapToObj(i -> struct + ".a" + i)
                .toList();
        return new AggregateSql(
                function, arguments, (filter == null ? "" : filter + " AND ") + struct + " IS NOT NULL", distinct, "");
    }

    private String ofSorted(WindowCall call) {
        WindowFunction function = call.function();
        String struct = exprs.of(call.output());
        String values = "array_sort(collect_list(" + struct + "), (x, y) -> x.place - y.place).a0";
        UnaryOperator<String> orNull = sql -> "IF(count(" + struct + ") = 0, NULL, " + sql + ")";
        String sql = call.distinct()
                ? null
                : switch (function.kind()) {
                    case FIRST_VALUE -> "min_by(" + struct + ".a0, " + struct + ".place)";
                    case LAST_VALUE -> "max_by(" + struct + ".a0, " + struct + ".place)";
                    case LIST -> orNull.apply(values);
                    case STRING_AGG ->
                        orNull.apply("array_join(" + values + ", "
                                + Literals.of(function.constants().getFirst()) + ")");
                    case QUANTILE -> quantile(call, struct + ".a0");
                    default -> null;
                };
        if (sql == null) {
            throw AggregateSql.refusal(
                    function.name() + (function.kind().picksByValue() && !call.distinct() ? "" : " by"),
                    Symbol.typesOf(call.arguments()));
        }
        return sql;
    }

    /** Only the interpolated ones of integers and doubles. */
    private static @Nullable String quantile(WindowCall call, String value) {
        List<Value> fractions = call.function().constants();
        boolean plain =
                List.of("median", "quantile_cont").contains(call.function().name())
                        && call.output().type().equals(Type.DOUBLE)
                        && fractions.getFirst().word() >= 0;
        return plain
                ? "percentile(" + SparkTypes.cast(value, Type.DOUBLE) + ", " + Literals.of(fractions.getFirst()) + ")"
                : null;
    }
}
