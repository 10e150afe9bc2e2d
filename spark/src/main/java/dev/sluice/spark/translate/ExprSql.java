package dev.sluice.spark.translate;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.ExprText;
import dev.sluice.function.ScalarFunction;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Expressions, with a name for each of a plan's columns. */
final class ExprSql {
    /** Some rules repeat an argument, so text can grow faster than the expression. */
    private static final int MAX_CHARS = 4 << 20;

    private static final int NAME_CHARS = 24;
    private static final Map<String, Call.Rule> RULES = rules();

    private final Map<Symbol, String> names = new HashMap<>();

    private static Map<String, Call.Rule> rules() {
        Map<String, Call.Rule> rules = new HashMap<>();
        for (Map<String, Call.Rule> family :
                List.of(GeneralSql.rules(), NumberSql.rules(), TextSql.rules(), TimeSql.rules(), NestedSql.rules())) {
            family.forEach((name, rule) -> rules.merge(name, rule, (first, second) -> call -> {
                String sql = first.sql(call);
                return sql != null ? sql : second.sql(call);
            }));
        }
        return rules;
    }

    /** The functions of which some form is translated. */
    static Set<String> functions() {
        return RULES.keySet();
    }

    String of(Expr expr) {
        String sql = switch (expr) {
            case Symbol symbol -> names.computeIfAbsent(symbol, _ -> nameFor(symbol));
            case Expr.Constant constant -> Literals.of(constant.value());
            case Expr.Call call -> call(call);
            case Expr.Form form -> form(form);
            case Expr.Parameter _ -> throw Refusal.of("A lambda");
        };
        if (sql.length() > MAX_CHARS) {
            throw Refusal.of("An expression whose Spark SQL is over 4 MiB");
        }
        return sql;
    }

    /** The number makes it unique, and no keyword. */
    private String nameFor(Symbol symbol) {
        String plain = symbol.name().replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^[0-9_]+|_$", "");
        return (plain.isEmpty() ? "column" : plain.substring(0, Math.min(plain.length(), NAME_CHARS))) + "_"
                + (names.size() + 1);
    }

    String list(List<? extends Expr> exprs) {
        return joined(exprs, ", ");
    }

    String joined(List<? extends Expr> exprs, String separator) {
        return exprs.stream().map(this::of).collect(Collectors.joining(separator));
    }

    /** Columns to group or partition by. */
    String keys(List<Symbol> keys) {
        keys.forEach(key -> SparkTypes.checkComparable(key.type()));
        return list(keys);
    }

    String order(List<Plan.SortKey> keys) {
        return keys.stream()
                .map(key -> keys(List.of(key.column())) + direction(key))
                .collect(Collectors.joining(", ", "ORDER BY ", ""));
    }

    static String direction(Plan.SortKey key) {
        return (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    private String call(Expr.Call call) {
        String name = call.function().name();
        Call.Rule rule = RULES.get(name);
        try {
            if (rule == null) {
                throw Refusal.of("The function " + name);
            }
            String sql = SparkTypes.isSupported(call.type()) ? rule.sql(new Call(call, this)) : null;
            if (sql == null) {
                throw Refusal.of(describe(call));
            }
            return sql;
        } catch (SluiceException e) {
            throw e.at(call.position());
        }
    }

    private static String describe(Expr.Call call) {
        String name = call.function().name();
        String arguments = call.children().stream()
                .map(child -> child instanceof Expr.Constant
                        ? ExprText.of(child)
                        : child.type().toString())
                .collect(Collectors.joining(", "));
        return name.equals(ScalarFunction.CAST) || name.equals(ScalarFunction.TRY_CAST)
                ? name.toUpperCase(Locale.ROOT) + " from " + arguments + " to " + call.type()
                : "The call " + name + "(" + arguments + ")";
    }

    private String form(Expr.Form form) {
        List<Expr> parts = form.children();
        return switch (form.kind()) {
            case AND, OR -> "(" + joined(parts, " " + form.kind() + " ") + ")";
            case NOT -> "(NOT " + of(parts.getFirst()) + ")";
            case IS_NULL -> "(" + of(parts.getFirst()) + " IS NULL)";
            case IN -> in(parts.getFirst(), parts.subList(1, parts.size()));
            case COALESCE -> "coalesce(" + list(parts) + ")";
            case CASE -> {
                StringBuilder sql = new StringBuilder("CASE");
                for (int i = 0; i + 1 < parts.size(); i += 2) {
                    sql.append(" WHEN ")
                            .append(of(parts.get(i)))
                            .append(" THEN ")
                            .append(of(parts.get(i + 1)));
                }
                yield parts.size() == 1 ? of(parts.getLast()) : sql + " ELSE " + of(parts.getLast()) + " END";
            }
            case TRY -> throw Refusal.of("TRY");
            case TRANSFORM, REDUCE, FOLD -> throw Refusal.of("A lambda or a list comprehension");
        };
    }

    private String in(Expr value, List<Expr> constants) {
        SparkTypes.checkComparable(value.type());
        if (!value.type().isFloatingPoint()) {
            return "(" + of(value) + " IN (" + list(constants) + "))";
        }
        // Spark looks a long list up by bits, and adding zero leaves only one zero.
        UnaryOperator<String> oneZero = sql -> "(" + sql + " + 0.0D)";
        return constants.stream()
                .map(constant -> oneZero.apply(of(constant)))
                .collect(Collectors.joining(", ", "(" + oneZero.apply(of(value)) + " IN (", "))"));
    }
}
