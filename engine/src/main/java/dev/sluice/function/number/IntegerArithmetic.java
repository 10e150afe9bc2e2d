package dev.sluice.function.number;

import static dev.sluice.function.kernel.Families.WIDE_INTEGERS;
import static dev.sluice.function.kernel.Families.WORD_INTEGERS;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.BoundCall;
import dev.sluice.function.Casts;
import dev.sluice.function.ScalarKernel;
import dev.sluice.function.kernel.ExactResult;
import dev.sluice.function.kernel.Families;
import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.type.Value;

/** Integer operators. A result outside its type is an error. */
public final class IntegerArithmetic {
    static final String BINARY = "T, T -> T";
    static final String UNARY = "T -> T";

    private IntegerArithmetic() {}

    /** Only a divisor of 0, or of -1 under the least integer, fails. */
    public static BoundCall byDivisor(BoundCall call) {
        Value divisor = call.constant(1);
        return call.failingOnlyIf(divisor == null || divisor.word() == 0 || divisor.word() == -1);
    }

    @Scalar(name = "+", alias = "add", signature = BINARY, each = WORD_INTEGERS, canFail = true)
    static long add(long left, long right, ExactResult result, Outcome outcome) {
        return result.check(Math.addExact(left, right), outcome);
    }

    @Scalar(name = "-", alias = "subtract", signature = BINARY, each = WORD_INTEGERS, canFail = true)
    static long subtract(long left, long right, ExactResult result, Outcome outcome) {
        return result.check(Math.subtractExact(left, right), outcome);
    }

    @Scalar(name = "*", alias = "multiply", signature = BINARY, each = WORD_INTEGERS, canFail = true)
    @Scalar(name = "*", signature = DecimalArithmetic.BINARY, rule = "DecimalArithmetic.productTypes")
    static long multiply(long left, long right, ExactResult result, Outcome outcome) {
        return result.check(Math.multiplyExact(left, right), outcome);
    }

    @Scalar(name = "//", alias = "divide", signature = BINARY, each = WORD_INTEGERS, rule = "byDivisor", canFail = true)
    static long divide(long left, long right, ExactResult result, Outcome outcome) {
        return right == 0
                ? outcome.fail(Outcome.DIVISION_BY_ZERO)
                : result.check(Math.divideExact(left, right), outcome);
    }

    @Scalar(name = "%", alias = "mod", signature = BINARY, each = WORD_INTEGERS, rule = "byDivisor", canFail = true)
    static long remainder(long left, long right, ExactResult result, Outcome outcome) {
        return left - divide(left, right, result, outcome) * right;
    }

    @Scalar(name = "-", signature = UNARY, each = WORD_INTEGERS, canFail = true)
    static long negate(long value, ExactResult result, Outcome outcome) {
        return result.check(Math.negateExact(value), outcome);
    }

    @Scalar(name = "abs", alias = "@", signature = UNARY, each = WORD_INTEGERS, canFail = true)
    static long abs(long value, ExactResult result, Outcome outcome) {
        return result.check(Math.absExact(value), outcome);
    }

    @Scalar(name = "+", signature = BINARY, each = WIDE_INTEGERS, canFail = true)
    @Scalar(name = "+", signature = DecimalArithmetic.BINARY, rule = "DecimalArithmetic.sumTypes")
    static void addWide(
            long leftHigh,
            long leftLow,
            long rightHigh,
            long rightLow,
            ExactResult result,
            Outcome outcome,
            Int128 out) {
        result.check(out.set(leftHigh, leftLow).add(rightHigh, rightLow), out, outcome);
    }

    @Scalar(name = "-", signature = BINARY, each = WIDE_INTEGERS, canFail = true)
    @Scalar(name = "-", signature = DecimalArithmetic.BINARY, rule = "DecimalArithmetic.sumTypes")
    static void subtractWide(
            long leftHigh,
            long leftLow,
            long rightHigh,
            long rightLow,
            ExactResult result,
            Outcome outcome,
            Int128 out) {
        result.check(out.set(leftHigh, leftLow).subtract(rightHigh, rightLow), out, outcome);
    }

    @Scalar(name = "*", signature = BINARY, each = WIDE_INTEGERS, canFail = true)
    @Scalar(name = "*", signature = DecimalArithmetic.BINARY, rule = "DecimalArithmetic.productTypes")
    static void multiplyWide(
            long leftHigh,
            long leftLow,
            long rightHigh,
            long rightLow,
            ExactResult result,
            Outcome outcome,
            Int128 out) {
        result.check(out.set(leftHigh, leftLow).multiply(rightHigh, rightLow), out, outcome);
    }

    @Scalar(name = "//", signature = BINARY, each = WIDE_INTEGERS, rule = "byDivisor", canFail = true)
    static void divideWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Outcome outcome, Int128 out) {
        if ((rightHigh | rightLow) == 0) {
            outcome.fail(Outcome.DIVISION_BY_ZERO);
        } else if (!out.set(leftHigh, leftLow).divide(rightHigh, rightLow)) {
            outcome.overflow();
        }
    }

    @Scalar(name = "%", signature = BINARY, each = WIDE_INTEGERS, rule = "byDivisor", canFail = true)
    @Scalar(name = "%", signature = DecimalArithmetic.BINARY, rule = "DecimalArithmetic.remainderTypes")
    static void remainderWide(long leftHigh, long leftLow, long rightHigh, long rightLow, Outcome outcome, Int128 out) {
        divideWide(leftHigh, leftLow, rightHigh, rightLow, outcome, out);
        out.takeRemainder();
    }

    @Scalar(name = "-", signature = UNARY, each = WIDE_INTEGERS, canFail = true)
    static void negateWide(long high, long low, ExactResult result, Outcome outcome, Int128 out) {
        result.check(out.set(high, low).negate(), out, outcome);
    }

    @Scalar(name = "abs", signature = UNARY, each = WIDE_INTEGERS, canFail = true)
    static void absWide(long high, long low, Outcome outcome, Int128 out) {
        out.set(high, low);
        if (high < 0 && !out.negate()) {
            outcome.overflow();
        }
    }

    @Scalar(name = "+", signature = UNARY, each = Families.EXACT + " " + Families.FLOATS)
    public static ScalarKernel unaryPlus(BoundCall call) {
        return Casts.between(call.returnType(), call.returnType(), false)
                .kernels()
                .get();
    }
}
