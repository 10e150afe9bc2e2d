package dev.sluice.spark.driver;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;

/** Sluice's meaning of the functions for which Spark has none that agrees. Each is NULL if an argument is. */
final class OwnFunctions {
    /** No string is as long, and sums of such positions cannot overflow. */
    private static final long FAR = 1L << 40;

    private static final double[] POWERS_OF_TEN = new double[39];

    static {
        for (int i = 0; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = Double.parseDouble("1e" + i);
        }
    }

    private interface Unary extends DoubleUnaryOperator, Serializable {}

    private interface Binary extends DoubleBinaryOperator, Serializable {}

    private interface OfCodePoint extends IntUnaryOperator, Serializable {}

    private OwnFunctions() {}

    static void register(UDFRegistration functions) {
        unary(functions, "ln", Math::log);
        unary(functions, "log10", Math::log10);
        unary(functions, "exp", Math::exp);
        binary(functions, "divide", (left, right) -> left / right);
        binary(functions, "remainder", (left, right) -> left % right);
        binary(
                functions,
                "pow",
                (base, exponent) ->
                        base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent));
        binary(functions, "round", (value, places) -> toPlaces(value, places, OwnFunctions::nearest));
        binary(
                functions,
                "trunc",
                (value, places) -> toPlaces(value, places, x -> x < 0 ? Math.ceil(x) : Math.floor(x)));
        unary(functions, "floor", Math::floor);
        unary(functions, "ceil", Math::ceil);
        eachCodePoint(functions, "lower", Character::toLowerCase);
        eachCodePoint(functions, "upper", letter -> letter == 'ß' ? 'ẞ' : Character.toUpperCase(letter));
        functions.register(
                "sluice_substring", (UDF3<String, Long, Long, String>) OwnFunctions::substring, DataTypes.StringType);
        functions.register("sluice_left", (UDF2<String, Long, String>) OwnFunctions::left, DataTypes.StringType);
        functions.register("sluice_right", (UDF2<String, Long, String>) OwnFunctions::right, DataTypes.StringType);
        functions.register("sluice_digits", (UDF2<Double, Integer, String>) OwnFunctions::digits, DataTypes.StringType);
        functions.register("sluice_double", (UDF1<BigDecimal, Double>) OwnFunctions::toDouble, DataTypes.DoubleType);
        functions.register(
                "sluice_unscaled",
                (UDF1<BigDecimal, Double>) value -> value == null ? null : toDouble(value.unscaledValue()),
                DataTypes.DoubleType);
        functions.register(
                "sluice_quotient",
                (UDF2<BigDecimal, BigDecimal, BigDecimal>)
                        (left, right) -> left == null || right == null ? null : left.divideToIntegralValue(right),
                DataTypes.createDecimalType(38, 0));
    }

    private static void unary(UDFRegistration functions, String name, Unary function) {
        functions.register(
                "sluice_" + name,
                (UDF1<Double, Double>) x -> x == null ? null : function.applyAsDouble(x),
                DataTypes.DoubleType);
    }

    private static void binary(UDFRegistration functions, String name, Binary function) {
        functions.register(
                "sluice_" + name,
                (UDF2<Double, Double, Double>) (x, y) -> x == null || y == null ? null : function.applyAsDouble(x, y),
                DataTypes.DoubleType);
    }

    private static void eachCodePoint(UDFRegistration functions, String name, OfCodePoint function) {
        functions.register(
                "sluice_" + name,
                (UDF1<String, String>) text -> {
                    if (text == null) {
                        return null;
                    }
                    int[] changed = text.codePoints().map(function).toArray();
                    return new String(changed, 0, changed.length);
                },
                DataTypes.StringType);
    }

    /** Halves go away from zero. */
    private static double nearest(double value) {
        double size = Math.floor(Math.abs(value));
        return Math.copySign(Math.abs(value) - size >= 0.5 ? size + 1 : size, value);
    }

    private static double toPlaces(double value, double places, DoubleUnaryOperator whole) {
        double unit = Math.abs(places) <= 38 ? POWERS_OF_TEN[(int) Math.abs(places)] : Math.pow(10, Math.abs(places));
        double rounded =
                places < 0 ? whole.applyAsDouble(value / unit) * unit : whole.applyAsDouble(value * unit) / unit;
        if (Double.isFinite(rounded)) {
            return rounded;
        }
        return places < 0 && Double.isInfinite(unit) && Double.isFinite(value) ? 0 : value;
    }

    /** The exact digits of a double that is rounded to a scale, as text that Spark's cast takes or refuses. */
    private static String digits(Double value, Integer scale) {
        if (value == null) {
            return null;
        }
        double unscaled = nearest(value * POWERS_OF_TEN[scale]);
        return Double.isFinite(unscaled)
                ? new BigDecimal(unscaled).movePointLeft(scale).toPlainString()
                : value.toString();
    }

    private static Double toDouble(BigDecimal value) {
        if (value == null) {
            return null;
        }
        double unit = POWERS_OF_TEN[value.scale()];
        BigInteger unscaled = value.unscaledValue();
        if (unscaled.abs().compareTo(BigInteger.ONE.shiftLeft(53)) <= 0) {
            return unscaled.doubleValue() / unit;
        }
        BigInteger[] parts = unscaled.divideAndRemainder(BigInteger.TEN.pow(value.scale()));
        return toDouble(parts[0]) + toDouble(parts[1]) / unit;
    }

    /** Rounds each half of the 128 bits by itself, as the engine does. */
    private static double toDouble(BigInteger value) {
        BigInteger high = value.shiftRight(Long.SIZE);
        if (value.bitLength() < Long.SIZE) {
            return value.doubleValue();
        }
        return high.longValue() == -1
                ? -value.not().doubleValue() - 1
                : value.subtract(high.shiftLeft(Long.SIZE)).doubleValue() + high.doubleValue() * 0x1p64;
    }

    private static String substring(String text, Long position, Long count) {
        if (text == null || position == null || count == null) {
            return null;
        }
        long near = within(position, 1L << 61);
        long from = near >= 0 ? near - 1 : length(text) + near;
        long to = from + within(count, 1L << 62);
        return slice(text, Math.min(from, to), Math.max(from, to));
    }

    private static String left(String text, Long count) {
        return text == null || count == null ? null : slice(text, 0, count >= 0 ? count : length(text) + count);
    }

    private static String right(String text, Long count) {
        return text == null || count == null
                ? null
                : slice(text, count >= 0 ? length(text) - count : -within(count, FAR), FAR);
    }

    private static long within(long value, long limit) {
        return Math.max(-limit, Math.min(value, limit));
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String slice(String text, long from, long to) {
        int length = length(text);
        return text.substring(
                text.offsetByCodePoints(0, (int) Math.max(0, Math.min(from, length))),
                text.offsetByCodePoints(0, (int) Math.max(0, Math.min(to, length))));
    }
}
