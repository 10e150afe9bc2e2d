package dev.sluice.spark.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.expression.Exprs;
import dev.sluice.function.ScalarFunction;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.WindowFunction;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;

/** The calls of one window. */
final class WindowSql {
    private final Plan.Partitioned window;
    private final ExprSql exprs;
    private final Map<Symbol, Expr> definitions;

    /** {@code definitions} has what the projections beneath compute. */
    WindowSql(Plan.Partitioned window, ExprSql exprs, Map<Symbol, Expr> definitions) {
        this.window = window;
        this.exprs = exprs;
        this.definitions = definitions;
    }

    String partitionAndOrder() {
        return partition() + (window.order().isEmpty() ? "" : exprs.order(window.order()));
    }

    private String partition() {
        return window.partition().isEmpty() ? "" : "PARTITION BY " + exprs.keys(window.partition()) + " ";
    }

    String of(WindowCall call) {
        WindowFunction function = call.function();
        String name = function.name();
        boolean isAggregate = function.kind() == WindowFunction.Kind.AGGREGATE;
        if (window.order().isEmpty()
                && !(isAggregate && (call.frame().isWhole() || call.frame().unit() == Frame.Unit.RANGE))) {
            throw Refusal.ofUnordered(
                    function.kind() == WindowFunction.Kind.ROW_NUMBER
                            ? "row_number, DISTINCT ON or a POSITIONAL JOIN"
                            : name + " over a window");
        }
        if (call.distinct() || function.kind() == WindowFunction.Kind.COUNT_DISTINCT) {
            throw Refusal.of("DISTINCT in a window function");
        }
        if (call.filter() != null && !isAggregate) {
            throw Refusal.of("FILTER on " + name + " over a window");
        }
        String over = " OVER (" + (function.kind().hasFrame() ? framed(call.frame()) : partitionAndOrder()) + ")";
        String nulls = call.ignoreNulls() ? " IGNORE NULLS" : "";
        List<Expr> arguments = call.arguments();
        return switch (function.kind()) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST ->
                SparkTypes.cast(name + "()" + over, call.output().type());
            case NTILE -> SparkTypes.cast("ntile(" + count(arguments.getFirst(), 1, name) + ")" + over, Type.BIGINT);
            case LAG, LEAD ->
                name + "(" + exprs.of(arguments.getFirst()) + ", "
                        + count(arguments.get(1), call.ignoreNulls() ? 1 : 0, name) + ", " + exprs.of(arguments.get(2))
                        + ")" + nulls + over;
            case FIRST_VALUE, LAST_VALUE -> name + "(" + exprs.of(arguments.getFirst()) + ")" + nulls + over;
            case NTH_VALUE ->
                name + "(" + exprs.of(arguments.getFirst()) + ", " + count(arguments.get(1), 1, name) + ")" + nulls
                        + over;
            case AGGREGATE ->
                new AggregateSql(
                                requireNonNull(function.aggregate()),
                                arguments.stream().map(exprs::of).toList(),
                                call.filter() == null ? null : exprs.of(call.filter()),
                                false,
                                over)
                        .of(name, call.output().type());
            case STRING_AGG, LIST, QUANTILE, MODE, COUNT_DISTINCT -> throw Refusal.of(name + " over a window");
        };
    }

    private static long count(Expr expr, int least, String of) {
        Value value = Exprs.valueOf(expr);
        if (value == null || value.isNull() || value.word() < least || value.word() >= Integer.MAX_VALUE) {
            throw Refusal.of(
                    "This count for " + of, "Give a constant from " + least + " to " + (Integer.MAX_VALUE - 1));
        }
        return value.word();
    }

    private String framed(Frame frame) {
        if (frame.unit() == Frame.Unit.GROUPS || frame.exclusion() != Frame.Exclusion.NO_OTHERS) {
            throw Refusal.of("A window frame with GROUPS or EXCLUDE");
        }
        if (window.order().isEmpty()) {
            return partition().strip();
        }
        long start = distance(frame, frame.start(), Long.MIN_VALUE);
        long end = distance(frame, frame.end(), Long.MAX_VALUE);
        if (start > end) {
            throw Refusal.of("A window frame that ends before it starts");
        }
        boolean measures = frame.unit() == Frame.Unit.RANGE
                && !(frame.start().operands().isEmpty()
                        && frame.end().operands().isEmpty());
        return (measures ? partition() + "ORDER BY " + keyAsNumber() : partitionAndOrder()) + " " + frame.unit()
                + " BETWEEN " + bound(start) + " AND " + bound(end);
    }

    /** From the current row, in rows or in the units of {@link #keyAsNumber}. */
    private long distance(Frame frame, Frame.Bound bound, long unbounded) {
        return switch (bound.side()) {
            case UNBOUNDED -> unbounded;
            case CURRENT_ROW -> 0;
            case PRECEDING, FOLLOWING ->
                (bound.side() == Frame.Side.PRECEDING ? -1 : 1)
                        * (frame.unit() == Frame.Unit.ROWS
                                ? count(bound.operands().getFirst(), 0, "a window frame")
                                : offset(bound.operands().getLast()));
        };
    }

    private static String bound(long distance) {
        String size = distance == Long.MIN_VALUE || distance == Long.MAX_VALUE
                ? "UNBOUNDED"
                : String.valueOf(Math.abs(distance));
        return distance == 0 ? "CURRENT ROW" : size + (distance < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private String keyAsNumber() {
        Plan.SortKey key = window.order().getFirst();
        Type type = key.column().type();
        TimeSql.checkZone(type);
        String column = exprs.of(key.column());
        return (TimeSql.isMoment(type)
                        ? "unix_micros(" + SparkTypes.cast(TimeSql.finite(column), Type.TIMESTAMPTZ) + ")"
                        : SparkTypes.cast(column, Type.BIGINT))
                + ExprSql.direction(key);
    }

    /** The plan has the key at the bound, which is the row's key plus or minus the offset. */
    private long offset(Expr keyAtBound) {
        Symbol key = window.order().getFirst().column();
        if (resolved(keyAtBound) instanceof Expr.Call call
                && (Exprs.isCall(call, "+") || Exprs.isCall(call, "-"))
                && resolved(call.children().getFirst()).equals(resolved(key))
                && call.children().getLast() instanceof Expr.Constant(Value offset)
                && !offset.isNull()
                && offset.word() >= 0) {
            if (offset.type().isInteger() && offset.high() == 0 && key.type().isInteger()) {
                return offset.word();
            }
            if (offset.type().id() == TypeId.INTERVAL
                    && Intervals.months(offset.high()) == 0
                    && Intervals.days(offset.high()) >= 0
                    && Intervals.days(offset.high()) <= Literals.LAST_DAY
                    && offset.word() <= Long.MAX_VALUE / 2) {
                return Intervals.days(offset.high()) * Intervals.MICROS_PER_DAY + offset.word();
            }
        }
        throw Refusal.of(
                "This offset of a RANGE frame",
                "Give a constant: an integer for an integer, or an interval without months");
    }

    /** What a column is computed from, without the casts around it. */
    private Expr resolved(Expr expr) {
        Expr inner = Exprs.isCall(expr, ScalarFunction.CAST)
                ? expr.children().getFirst()
                : definitions.getOrDefault(expr, expr);
        return inner.equals(expr) ? expr : resolved(inner);
    }
}
