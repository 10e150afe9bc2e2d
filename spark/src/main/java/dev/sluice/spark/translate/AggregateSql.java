package dev.sluice.spark.translate;

import dev.sluice.error.SluiceException;
import dev.sluice.function.AggregateFunction;
import dev.sluice.type.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Aggregates, over groups and over windows. */
final class AggregateSql {
    /** Spark gives a sum ten digits more than its argument, which is too few for a narrow one. */
    private static final int LEAST_SUMMED_DIGITS = 18;

    private static final Set<String> ALIKE =
            Set.of("count", "min", "max", "bool_and", "bool_or", "var_pop", "var_samp", "stddev_pop", "stddev_samp");

    private final AggregateFunction function;
    private final List<String> arguments;
    private final @Nullable String filter;
    private final boolean distinct;
    private final String over;

    /** {@code over} is empty for a group. */
    AggregateSql(
            AggregateFunction function,
            List<String> arguments,
            @Nullable String filter,
            boolean distinct,
            String over) {
        this.function = function;
        this.arguments = arguments;
        this.filter = filter;
        this.distinct = distinct;
        this.over = over;
    }

    /** {@code name} is the function's, or that of the whole whose first step it is. */
    String of(String name, Type result) {
        List<Type> types = function.parameterTypes();
        if (distinct || name.equals("min") || name.equals("max")) {
            types.forEach(SparkTypes::checkComparable);
        }
        String sql = switch (arguments.size()) {
            case 0 -> name.equals("count_star") || name.equals("count") ? apply("count", "1") : null;
            case 1 -> unary(name, arguments.getFirst(), types.getFirst(), result);
            case 2 -> name.equals("arg_min") || name.equals("arg_max") ? byKey(name) : null;
            default -> null;
        };
        if (sql == null) {
            throw refusal(name, types);
        }
        return sql;
    }

    static SluiceException refusal(String name, List<Type> types) {
        String plain = name.replaceFirst(" .*", "");
        if (plain.equals(name) && List.of("list", "string_agg", "first", "last").contains(name)) {
            return Refusal.ofUnordered(name);
        }
        // The binder adds words to the name of a call that sorts each group or frame by itself.
        return Refusal.of(
                plain.equals(name)
                        ? types.stream()
                                .map(Type::toString)
                                .collect(Collectors.joining(", ", "The aggregate " + name + "(", ")"))
                        : "The aggregate " + plain + " with this DISTINCT or ORDER BY");
    }

    private @Nullable String unary(String name, String value, Type type, Type result) {
        if (ALIKE.contains(name)) {
            return apply(name, distinct && type.isFloatingPoint() ? value + " + " + SparkTypes.cast("0", type) : value);
        }
        return switch (name) {
            case "sum", "count_if" ->
                type.isFloatingPoint() ? apply("sum", value) : SparkTypes.cast(exactSum(value, type), result);
            case "avg" -> average(value, type);
            case "any_value" -> anyValue(value);
            case "single_value" -> Call.unless(apply("count", "1") + " > 1", GeneralSql.TOO_MANY_ROWS, anyValue(value));
            default -> null;
        };
    }

    private String anyValue(String value) {
        return "first(" + counted(value) + ", true)" + over;
    }

    private String exactSum(String value, Type type) {
        Type wide = switch (type.id()) {
            case DECIMAL -> Type.decimal(Math.max(type.precision(), LEAST_SUMMED_DIGITS), type.scale());
            case BIGINT, HUGEINT -> Type.HUGEINT;
            default -> Type.BIGINT;
        };
        return apply("sum", SparkTypes.cast(value, wide));
    }

    /** Spark would give a DECIMAL, or sum integers as doubles. */
    private @Nullable String average(String value, Type type) {
        if (type.isFloatingPoint()) {
            return apply("avg", value);
        }
        if (!type.isNumeric()) {
            return null;
        }
        String sum = SparkTypes.cast(exactSum(value, type), Type.decimal(Type.MAX_PRECISION, type.scale()));
        return "(sluice_unscaled(" + sum + ") / (" + apply("count", value) + " * 1e" + type.scale() + "D))";
    }

    /** Rows whose value is NULL do not count. */
    private String byKey(String name) {
        SparkTypes.checkComparable(function.parameterTypes().get(1));
        String value = arguments.getFirst();
        return (name.equals("arg_min") ? "min_by(" : "max_by(") + value + ", "
                + counted("IF(" + value + " IS NULL, NULL, " + arguments.get(1) + ")") + ")" + over;
    }

    private String apply(String sparkFunction, String value) {
        return sparkFunction + "(" + (distinct ? "DISTINCT " : "") + counted(value) + ")" + over;
    }

    /** Spark has no FILTER over windows, but its aggregates pass over NULL. */
    private String counted(String value) {
        return filter == null ? value : "IF(" + filter + ", " + value + ", NULL)";
    }
}
