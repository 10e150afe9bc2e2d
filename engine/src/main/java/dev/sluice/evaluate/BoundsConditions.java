package dev.sluice.evaluate;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.BoundsFilter;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spi.WantedValues;
import dev.sluice.type.Ordering;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Prunes sets of rows whose statistics show that some condition is true for none of them. */
public final class BoundsConditions implements BoundsFilter {
    private final List<Expr> conditions;
    private final List<Symbol> layout;

    public BoundsConditions(List<Expr> conditions, List<Symbol> layout) {
        this.conditions = conditions;
        this.layout = layout;
    }

    @Override
    public boolean mayMatch(IntFunction<ColumnBounds> bounds) {
        ExprBounds known = new ExprBounds(symbol -> bounds.apply(Symbol.indexIn(layout, symbol)));
        return conditions.stream().allMatch(condition -> mayBe(true, condition, known));
    }

    @Override
    public boolean looksAt(int column) {
        return conditions.stream().anyMatch(condition -> condition.symbols().contains(layout.get(column)));
    }

    @Override
    public WantedValues wantedOf(int column) {
        WantedValues wanted = WantedValues.ANY;
        for (Expr condition : conditions) {
            wanted = wanted.and(wantedBy(condition, layout.get(column)));
        }
        return wanted;
    }

    /** Takes only the plain forms, in which the column is compared with constants. */
    private static WantedValues wantedBy(Expr condition, Symbol column) {
        List<Expr> parts = condition.children();
        List<Value> constants = new ArrayList<>();
        for (Expr part : parts) {
            if (part instanceof Expr.Constant(Value value)
                    && !value.isNull()
                    && value.type().equals(column.type())) {
                constants.add(value);
            }
        }
        if (constants.isEmpty() || constants.size() != parts.size() - 1 || !parts.contains(column)) {
            return WantedValues.ANY;
        }
        boolean columnFirst = parts.getFirst().equals(column);
        Comparison comparison = condition instanceof Expr.Call call
                ? Comparison.named(call.function().name())
                : null;
        if (comparison == Comparison.EQUAL
                || (columnFirst && condition instanceof Expr.Form form && form.kind() == Expr.Form.Kind.IN)) {
            return WantedValues.oneOf(constants);
        }
        if (comparison == null || comparison == Comparison.DIFFERENT) {
            return WantedValues.ANY;
        }
        return columnFirst == (comparison == Comparison.LESS || comparison == Comparison.AT_MOST)
                ? new WantedValues(null, constants.getFirst(), null)
                : new WantedValues(constants.getFirst(), null, null);
    }

    /** Whether some row could make the condition exactly true, or exactly false; NULL is neither. */
    private static boolean mayBe(boolean wanted, Expr condition, ExprBounds known) {
        List<Expr> parts = condition.children();
        if (condition instanceof Expr.Form form) {
            return switch (form.kind()) {
                case NOT -> mayBe(!wanted, parts.getFirst(), known);
                case AND, OR ->
                    wanted == (form.kind() == Expr.Form.Kind.AND)
                            ? parts.stream().allMatch(part -> mayBe(wanted, part, known))
                            : parts.stream().anyMatch(part -> mayBe(wanted, part, known));
                case IS_NULL ->
                    wanted
                            ? known.of(parts.getFirst()).mayHaveNulls()
                            : known.of(parts.getFirst()).mayHaveValues();
                case IN -> mayBeIn(wanted, known.of(parts.getFirst()), parts.subList(1, parts.size()), known);
                case CASE, COALESCE, TRY, TRANSFORM, REDUCE, FOLD -> true;
            };
        }
        if (condition instanceof Expr.Call call) {
            Comparison comparison = Comparison.named(call.function().name());
            return comparison == null
                    ? !wanted || mayBeTrue(call, known)
                    : (wanted ? comparison : comparison.negated())
                            .mayHold(known.of(parts.get(0)), known.of(parts.get(1)));
        }
        return Comparison.EQUAL.mayHold(known.of(condition), ColumnBounds.of(wanted ? Value.TRUE : Value.FALSE));
    }

    private static boolean mayBeTrue(Expr.Call call, ExprBounds known) {
        List<Expr> parts = call.children();
        String name = call.function().name();
        if (name.equals("is_not_distinct_from")) {
            ColumnBounds left = known.of(parts.get(0));
            ColumnBounds right = known.of(parts.get(1));
            return (left.mayHaveNulls() && right.mayHaveNulls()) || Comparison.EQUAL.mayHold(left, right);
        }
        if ((name.equals("like") || name.equals("starts_with"))
                && parts.size() == 2
                && parts.get(1) instanceof Expr.Constant pattern) {
            byte[] text = pattern.value().bytes();
            int length = name.equals("like") ? firstWildcard(text) : text.length;
            return length == 0 || mayStartWith(known.of(parts.get(0)), text, length);
        }
        return true;
    }

    private static int firstWildcard(byte[] pattern) {
        int at = 0;
        while (at < pattern.length && pattern[at] != '%' && pattern[at] != '_') {
            at++;
        }
        return at;
    }

    private static boolean mayStartWith(ColumnBounds text, byte[] prefix, int length) {
        return text.mayHaveValues()
                && (text.min() == null || compareStart(text.min().bytes(), prefix, length) <= 0)
                && (text.max() == null || compareStart(text.max().bytes(), prefix, length) >= 0);
    }

    private static int compareStart(byte[] bound, byte[] prefix, int length) {
        return Arrays.compareUnsigned(bound, 0, Math.min(bound.length, length), prefix, 0, length);
    }

    private static boolean mayBeIn(boolean wanted, ColumnBounds value, List<Expr> list, ExprBounds known) {
        return wanted
                ? list.stream().anyMatch(entry -> Comparison.EQUAL.mayHold(value, known.of(entry)))
                : list.stream().allMatch(entry -> Comparison.DIFFERENT.mayHold(value, known.of(entry)));
    }

    private enum Comparison {
        EQUAL,
        DIFFERENT,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST;

        static @Nullable Comparison named(String operator) {
            return switch (operator) {
                case "=" -> EQUAL;
                case "<>" -> DIFFERENT;
                case "<" -> LESS;
                case "<=" -> AT_MOST;
                case ">" -> GREATER;
                case ">=" -> AT_LEAST;
                default -> null;
            };
        }

        Comparison negated() {
            return switch (this) {
                case EQUAL -> DIFFERENT;
                case DIFFERENT -> EQUAL;
                case LESS -> AT_LEAST;
                case AT_MOST -> GREATER;
                case GREATER -> AT_MOST;
                case AT_LEAST -> LESS;
            };
        }

        boolean mayHold(ColumnBounds left, ColumnBounds right) {
            return left.mayHaveValues()
                    && right.mayHaveValues()
                    && switch (this) {
                        case EQUAL ->
                            lowestOrder(left, right) <= 0
                                    && lowestOrder(right, left) <= 0
                                    && mayShare(left, right)
                                    && mayShare(right, left);
                        case DIFFERENT -> lowestOrder(left, right) < 0 || lowestOrder(right, left) < 0;
                        case LESS -> lowestOrder(left, right) < 0;
                        case AT_MOST -> lowestOrder(left, right) <= 0;
                        case GREATER -> lowestOrder(right, left) < 0;
                        case AT_LEAST -> lowestOrder(right, left) <= 0;
                    };
        }

        /** False if the second has a single value, which the first lacks. */
        private static boolean mayShare(ColumnBounds first, ColumnBounds second) {
            return second.min() == null || !second.min().equals(second.max()) || first.mayContain(second.min());
        }

        /** The lowest result that comparing a value of the first with one of the second can have. */
        private static int lowestOrder(ColumnBounds first, ColumnBounds second) {
            return first.min() == null || second.max() == null ? -1 : Ordering.compare(first.min(), second.max());
        }
    }
}
