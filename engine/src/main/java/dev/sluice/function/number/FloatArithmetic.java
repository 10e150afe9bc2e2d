package dev.sluice.function.number;

import static dev.sluice.function.kernel.Families.FLOATS;
import static dev.sluice.function.number.IntegerArithmetic.BINARY;
import static dev.sluice.function.number.IntegerArithmetic.UNARY;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.kernel.FloatResult;
import dev.sluice.function.kernel.Outcome;

/** FLOAT and DOUBLE operators, which give infinity or NaN where other numbers would fail. */
final class FloatArithmetic {
    private FloatArithmetic() {}

    @Scalar(name = "+", signature = BINARY, each = FLOATS)
    static double add(double left, double right, FloatResult result) {
        return result.round(left + right);
    }

    @Scalar(name = "-", signature = BINARY, each = FLOATS)
    static double subtract(double left, double right, FloatResult result) {
        return result.round(left - right);
    }

    @Scalar(name = "*", signature = BINARY, each = FLOATS)
    static double multiply(double left, double right, FloatResult result) {
        return result.round(left * right);
    }

    @Scalar(name = "/", signature = BINARY, each = FLOATS)
    static double divide(double left, double right, FloatResult result) {
        return result.round(left / right);
    }

    /** As in DuckDB, it keeps the fraction, but refuses zero. */
    @Scalar(name = "//", signature = BINARY, each = FLOATS, canFail = true)
    static double divideByNonZero(double left, double right, FloatResult result, Outcome outcome) {
        if (right == 0) {
            outcome.fail(Outcome.DIVISION_BY_ZERO);
        }
        return result.round(left / right);
    }

    @Scalar(name = "%", signature = BINARY, each = FLOATS)
    static double remainder(double left, double right) {
        return left % right;
    }

    @Scalar(name = "-", signature = UNARY, each = FLOATS)
    static double negate(double value) {
        return -value;
    }

    @Scalar(name = "abs", signature = UNARY, each = FLOATS)
    static double abs(double value) {
        return Math.abs(value);
    }
}
