package dev.sluice.function.number;

import dev.sluice.codegen.Scalar;
import dev.sluice.error.SluiceException;
import dev.sluice.function.BoundCall;
import dev.sluice.function.Coercion;
import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * DECIMAL operators and their result types. Those that can overflow are in {@link IntegerArithmetic}, which does the
 * same with the unscaled values. Division is done in doubles, as in DuckDB.
 */
public final class DecimalArithmetic {
    static final String BINARY = "DECIMAL, DECIMAL -> DECIMAL";
    private static final String UNARY = "DECIMAL -> DECIMAL";

    private DecimalArithmetic() {}

    /** A sum gets one digit more, so it overflows only where that would pass 38. */
    public static BoundCall sumTypes(BoundCall call) {
        int needed = sharedPrecision(call) + 1;
        return aligned(call, Math.min(needed, Type.MAX_PRECISION)).failingOnlyIf(needed > Type.MAX_PRECISION);
    }

    /** A product of two words stays in a word, at the risk of overflow, unless its scale alone fills one. */
    public static BoundCall productTypes(BoundCall call) {
        Type left = call.parameter(0);
        Type right = call.parameter(1);
        int needed = left.precision() + right.precision();
        int scale = left.scale() + right.scale();
        if (scale > Type.MAX_PRECISION) {
            throw SluiceException.usage("The product of " + left + " and " + right + " needs a scale of " + scale
                    + ", and 38 is the most. Cast a factor to DOUBLE or to a smaller scale");
        }
        boolean words = left.layout() == Layout.WORD && right.layout() == Layout.WORD;
        int limit = words && scale < Type.MAX_WORD_PRECISION ? Type.MAX_WORD_PRECISION : Type.MAX_PRECISION;
        return call.taking(words ? call.parameterTypes() : List.of(wide(left), wide(right)))
                .returning(Type.decimal(Math.min(needed, limit), scale))
                .failingOnlyIf(needed > limit);
    }

    /** A remainder is computed in doubles if no DECIMAL holds both sides. */
    public static BoundCall remainderTypes(BoundCall call) {
        int needed = sharedPrecision(call);
        return IntegerArithmetic.byDivisor(
                needed > Type.MAX_PRECISION
                        ? call.takingAll(Type.DOUBLE).returning(Type.DOUBLE)
                        : aligned(call, needed));
    }

    private static Type wide(Type type) {
        return Type.decimal(Math.max(type.precision(), Type.MAX_WORD_PRECISION + 1), type.scale());
    }

    private static int sharedScale(BoundCall call) {
        return Math.max(call.parameter(0).scale(), call.parameter(1).scale());
    }

    private static int sharedPrecision(BoundCall call) {
        return Math.max(Coercion.wholeDigits(call.parameter(0)), Coercion.wholeDigits(call.parameter(1)))
                + sharedScale(call);
    }

    /** Brings both sides to the result's scale and layout. One that has them already needs no cast. */
    private static BoundCall aligned(BoundCall call, int precision) {
        Type result = Type.decimal(precision, sharedScale(call));
        List<Type> parameters = new ArrayList<>();
        for (Type type : call.parameterTypes()) {
            parameters.add(type.scale() == result.scale() && type.layout() == result.layout() ? type : result);
        }
        return call.taking(parameters).returning(result);
    }

    @Scalar(name = "+", signature = BINARY, rule = "sumTypes")
    static long add(long left, long right) {
        return left + right;
    }

    @Scalar(name = "-", signature = BINARY, rule = "sumTypes")
    static long subtract(long left, long right) {
        return left - right;
    }

    @Scalar(name = "*", signature = BINARY, rule = "productTypes")
    static void multiplyWordsToWide(long left, long right, Int128 out) {
        out.set(Math.multiplyHigh(left, right), left * right);
    }

    @Scalar(name = "%", signature = BINARY, rule = "remainderTypes")
    static long remainder(long left, long right, Outcome outcome) {
        return right == 0 ? outcome.fail(Outcome.DIVISION_BY_ZERO) : left % right;
    }

    @Scalar(name = "%", signature = BINARY, rule = "remainderTypes")
    static double remainderOfDoubles(double left, double right, Outcome outcome) {
        if (right == 0) {
            outcome.fail(Outcome.DIVISION_BY_ZERO);
        }
        return left % right;
    }

    @Scalar(name = "-", signature = UNARY)
    static long negate(long value) {
        return -value;
    }

    @Scalar(name = "abs", signature = UNARY)
    static long abs(long value) {
        return Math.abs(value);
    }

    @Scalar(name = "-", signature = UNARY)
    static void negateWide(long high, long low, Int128 out) {
        out.set(high, low).negate();
    }

    @Scalar(name = "abs", signature = UNARY)
    static void absWide(long high, long low, Int128 out) {
        out.set(high, low).negateIf(high < 0);
    }
}
