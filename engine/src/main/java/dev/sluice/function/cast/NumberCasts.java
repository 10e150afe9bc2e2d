package dev.sluice.function.cast;

import static dev.sluice.function.kernel.Families.EXACT;
import static dev.sluice.function.kernel.Families.FLOATS;

import dev.sluice.codegen.Cast;
import dev.sluice.function.BoundCall;
import dev.sluice.function.Coercion;
import dev.sluice.function.ExactRange;
import dev.sluice.function.PowersOfTen;
import dev.sluice.function.kernel.ExactResult;
import dev.sluice.function.kernel.FloatResult;
import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.function.kernel.Rounding;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;

/** Casts among numbers. An integer is treated as a decimal of scale 0, and a BOOLEAN as 0 or 1. */
public final class NumberCasts {
    private static final String FROM_EXACT = "BOOLEAN " + EXACT;
    private static final String RULE = "failsIfNarrowing";
    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
    private static final long LARGEST_EXACT_FLOAT = 1L << 24;

    private NumberCasts() {}

    public static BoundCall failsIfNarrowing(BoundCall call) {
        Type from = call.parameter(0);
        Type to = call.returnType();
        int roundedUp = to.scale() < from.scale() ? 1 : 0;
        boolean fits = to.id() == TypeId.DECIMAL
                ? Coercion.wholeDigits(to) >= Coercion.wholeDigits(from) + roundedUp
                : Coercion.isLossless(from, to)
                        || from.id() == TypeId.BOOLEAN
                        || (Coercion.wholeDigits(from) < Coercion.wholeDigits(to)
                                && ExactRange.of(to).minHigh() < 0);
        return call.failingOnlyIf(!fits);
    }

    /** The scales on both sides of the cast. */
    static final class Scales {
        final int from;
        final int to;
        final long factor;
        final boolean widens;
        final Int128 scratch = new Int128();

        Scales(BoundCall call) {
            from = call.parameter(0).scale();
            to = call.returnType().scale();
            factor = PowersOfTen.low(Math.abs(to - from));
            widens = to >= from && !call.canFail();
        }
    }

    @Cast(from = FROM_EXACT, to = EXACT, rule = RULE)
    static long wordToWord(long value, Scales scales, ExactResult result, Outcome outcome) {
        if (scales.widens) {
            return value * scales.factor;
        }
        if (scales.to < scales.from) {
            return result.check(Rounding.NEAREST.divide(value, scales.factor), outcome);
        }
        long scaled = value * scales.factor;
        return Int128.fitsWord(Math.multiplyHigh(value, scales.factor), scaled)
                ? result.check(scaled, outcome)
                : outcome.overflow();
    }

    @Cast(from = FROM_EXACT, to = EXACT, rule = RULE)
    static void wordToWide(long value, Scales scales, ExactResult result, Outcome outcome, Int128 out) {
        wideToWide(value >> 63, value, scales, result, outcome, out);
    }

    @Cast(from = EXACT, to = EXACT, rule = RULE)
    static long wideToWord(long high, long low, Scales scales, ExactResult result, Outcome outcome) {
        wideToWide(high, low, scales, result, outcome, scales.scratch);
        return scales.scratch.low();
    }

    @Cast(from = EXACT, to = EXACT, rule = RULE)
    static void wideToWide(long high, long low, Scales scales, ExactResult result, Outcome outcome, Int128 out) {
        out.set(high, low);
        if (scales.to < scales.from) {
            out.dropDigits(scales.from - scales.to, Rounding.NEAREST);
        }
        result.check(scales.to <= scales.from || out.multiplyByPowerOfTen(scales.to - scales.from), out, outcome);
    }

    @Cast(from = FROM_EXACT, to = FLOATS)
    static double wordToFloat(long value, Scales scales, FloatResult result) {
        if (scales.from == 0) {
            return result.isSingle() ? (double) (float) value : (double) value;
        }
        return wideToFloat(value >> 63, value, scales, result);
    }

    @Cast(from = EXACT, to = FLOATS)
    static double wideToFloat(long high, long low, Scales scales, FloatResult result) {
        double unit = result.round(PowersOfTen.asDouble(scales.from));
        long exact = result.isSingle() ? LARGEST_EXACT_FLOAT : LARGEST_EXACT_DOUBLE;
        if (scales.from == 0 || (Int128.fitsWord(high, low) && low >= -exact && low <= exact)) {
            return result.round(Int128.toDouble(high, low) / unit);
        }
        // The digits do not all fit, so the whole part is converted apart from the fraction.
        Int128 part = scales.scratch.set(high, low);
        part.divideByPowerOfTen(scales.from);
        double whole = result.round(Int128.toDouble(part.high(), part.low()));
        part.takeRemainder();
        return result.round(whole + result.round(result.round(Int128.toDouble(part.high(), part.low())) / unit));
    }

    /** How a double becomes exact: halves go to the even integer, but to the decimal that is further from zero. */
    static final class Quantizer {
        private final boolean toInteger;
        private final double unit;
        final Int128 scratch = new Int128();

        Quantizer(BoundCall call) {
            toInteger = call.returnType().isInteger();
            unit = PowersOfTen.asDouble(call.returnType().scale());
        }

        double unscaled(double value) {
            return toInteger ? Math.rint(value) : Rounding.NEAREST.round(value * unit);
        }
    }

    @Cast(from = FLOATS, to = EXACT, canFail = true)
    static long floatToWord(double value, Quantizer quantizer, ExactResult result, Outcome outcome) {
        double unscaled = quantizer.unscaled(value);
        return unscaled >= -0x1p63 && unscaled < 0x1p63 ? result.check((long) unscaled, outcome) : outcome.overflow();
    }

    @Cast(from = FLOATS, to = EXACT, canFail = true)
    static void floatToWide(double value, Quantizer quantizer, ExactResult result, Outcome outcome, Int128 out) {
        result.check(out.setWhole(quantizer.unscaled(value)), out, outcome);
    }

    @Cast(from = "FLOAT", to = "DOUBLE")
    static double floatToDouble(double value) {
        return value;
    }

    @Cast(from = "DOUBLE", to = "FLOAT", canFail = true)
    static double doubleToFloat(double value, Outcome outcome) {
        float narrow = (float) value;
        if (Float.isInfinite(narrow) && Double.isFinite(value)) {
            outcome.overflow();
        }
        return narrow;
    }

    @Cast(from = EXACT, to = "BOOLEAN")
    static boolean wordToBoolean(long value) {
        return value != 0;
    }

    @Cast(from = EXACT, to = "BOOLEAN")
    static boolean wideToBoolean(long high, long low) {
        return (high | low) != 0;
    }

    @Cast(from = FLOATS, to = "BOOLEAN")
    static boolean floatToBoolean(double value) {
        return value != 0;
    }
}
