package dev.sluice.statement;

import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Query;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Spells out a failed ASSERT's condition with values in place of what it compared, such as {@code 3 = 4}. */
final class ComparedValues {
    private static final Set<String> COMPARISONS =
            Set.of("=", "<>", "<", "<=", ">", ">=", Expression.Operator.DISTINCT, Expression.Operator.NOT_DISTINCT);
    private static final int MAX_VALUES = 16;
    private static final int MAX_VALUE_CHARS = 60;

    private final Function<Query, List<Value>> firstRow;

    /** {@code firstRow} runs a query, and gives no values if it has no rows. */
    ComparedValues(Function<Query, List<Value>> firstRow) {
        this.firstRow = firstRow;
    }

    /** Runs the query again, to select the operands beside its one item. Empty if that item compares nothing. */
    Optional<String> of(Query query) {
        if (query.select().items().size() != 1) {
            return Optional.empty();
        }
        Expression condition = query.select().items().getFirst().expression();
        if (condition instanceof Expression.Cast cast) {
            condition = cast.operand();
        }
        if (condition instanceof Expression.Subquery subquery && query.select().from() == null) {
            return of(subquery.query());
        }
        List<Query.Item> operands = new ArrayList<>();
        spell(condition, operand -> {
            operands.add(new Query.Item(operand, null));
            return "";
        });
        if (operands.size() > MAX_VALUES || operands.getFirst().expression().equals(condition)) {
            return Optional.empty();
        }
        try {
            Iterator<Value> values = firstRow.apply(query.alsoSelecting(operands)).stream()
                    .skip(1)
                    .iterator();
            return values.hasNext()
                    ? Optional.of(spell(condition, operand -> text(operand, values.next())))
                    : Optional.empty();
        } catch (SluiceException e) {
            // An operand that the condition never reached may fail, which must not hide that the check did.
            return Optional.empty();
        }
    }

    private static String spell(Expression condition, Function<Expression, String> value) {
        List<Expression> parts = condition.children();
        if (condition instanceof Expression.Operator operator && COMPARISONS.contains(operator.symbol())) {
            return value.apply(parts.getFirst()) + " " + operator.symbol() + " " + value.apply(parts.getLast());
        }
        if (!(condition instanceof Expression.Special special)) {
            return value.apply(condition);
        }
        return switch (special.kind()) {
            case AND, OR ->
                parts.stream()
                        .map(part -> "(" + spell(part, value) + ")")
                        .collect(Collectors.joining(" " + special.kind() + " "));
            case NOT -> "NOT (" + spell(parts.getFirst(), value) + ")";
            case IS_NULL -> value.apply(parts.getFirst()) + " IS NULL";
            case IS_NOT_NULL -> value.apply(parts.getFirst()) + " IS NOT NULL";
            case BETWEEN ->
                value.apply(parts.get(0)) + " BETWEEN " + value.apply(parts.get(1)) + " AND "
                        + value.apply(parts.get(2));
            case IN ->
                value.apply(parts.getFirst())
                        + parts.stream().skip(1).map(value).collect(Collectors.joining(", ", " IN (", ")"));
            default -> value.apply(condition);
        };
    }

    private String text(Expression operand, Value value) {
        if (value.type().equals(Type.BOOLEAN) && operand instanceof Expression.Subquery subquery) {
            return of(subquery.query()).orElseGet(() -> text(value));
        }
        return text(value);
    }

    private static String text(Value value) {
        if (value.isNull()) {
            return "NULL";
        }
        String text = Casts.text(value).replaceAll("\\p{Cntrl}", " ");
        String shown = text.length() > MAX_VALUE_CHARS ? text.substring(0, MAX_VALUE_CHARS) + "..." : text;
        return value.type().equals(Type.VARCHAR) ? "'" + shown + "'" : shown;
    }
}
