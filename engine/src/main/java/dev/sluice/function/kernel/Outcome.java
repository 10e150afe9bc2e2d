package dev.sluice.function.kernel;

import dev.sluice.error.SluiceException;
import dev.sluice.function.BoundCall;
import dev.sluice.function.Casts;
import dev.sluice.function.ScalarFunction;
import dev.sluice.type.Value;
import dev.sluice.vector.FlatVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a method say that its row is NULL or has failed, and then return. The loop turns a failure into an error that
 * shows the row's arguments, or under TRY_CAST into NULL, at no cost for an exception. An {@link ArithmeticException}
 * from the method counts as an {@link #overflow}.
 *
 * <p>The methods return 0, so that a function can return what they do.
 */
public final class Outcome {
    public static final String DIVISION_BY_ZERO = "division by zero. Write NULLIF(divisor, 0) to get NULL instead";

    private static final int LONGEST_SHOWN = 100;

    private final BoundCall call;
    private final String outOfRange;
    private boolean pending;
    private @Nullable String reason;

    public Outcome(BoundCall call) {
        this.call = call;
        this.outOfRange = isCast() ? "it is out of range" : "the result is out of range for " + call.returnType();
    }

    public long setNull() {
        pending = true;
        reason = null;
        return 0;
    }

    /** The reason is a clause in lower case, without the values. */
    public long fail(String why) {
        pending = true;
        reason = why;
        return 0;
    }

    public long overflow() {
        return fail(outOfRange);
    }

    public boolean isPending() {
        return pending;
    }

    /** Acts on what the method said about this row. */
    public void settle(FlatVector[] arguments, int row, FlatVector result) {
        pending = false;
        if (reason != null && !call.nullOnError()) {
            throw SluiceException.data(describe(arguments, row));
        }
        result.setNull(row);
    }

    private String describe(FlatVector[] arguments, int row) {
        List<String> values = Arrays.stream(arguments)
                .map(argument -> show(argument.get(row)))
                .toList();
        if (isCast()) {
            return "Cannot cast " + values.getFirst() + " to " + call.returnType() + ": " + reason
                    + ". TRY_CAST gives NULL for such values";
        }
        boolean infix = values.size() == 2 && !Character.isLetter(call.name().charAt(0));
        String expression = infix
                ? String.join(" " + call.name() + " ", values)
                : call.name() + "(" + String.join(", ", values) + ")";
        boolean widens = outOfRange.equals(reason) && call.returnType().isNumeric();
        return "Cannot compute " + expression + ": " + reason + (widens ? ". Cast an argument to a wider type" : "");
    }

    private boolean isCast() {
        return call.name().equals(ScalarFunction.CAST) || call.name().equals(ScalarFunction.TRY_CAST);
    }

    private static String show(Value value) {
        String text = Casts.text(value);
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return value.isNull() || value.type().isNumeric() ? shown : "'" + shown + "'";
    }
}
