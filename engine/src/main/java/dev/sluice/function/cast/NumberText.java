package dev.sluice.function.cast;

import static dev.sluice.function.kernel.Families.EXACT;
import static dev.sluice.function.kernel.Families.FLOATS;

import dev.sluice.codegen.Cast;
import dev.sluice.function.BoundCall;
import dev.sluice.function.PowersOfTen;
import dev.sluice.function.kernel.BytesOut;
import dev.sluice.function.kernel.Int128;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.math.BigDecimal;
import java.math.MathContext;

/** The text forms of numbers and BOOLEANs. */
final class NumberText {
    private static final int CHUNK_DIGITS = Type.MAX_WORD_PRECISION;

    /** A double is written without an exponent from 1e-4 up to 1e16. */
    private static final int LEAST_PLAIN_EXPONENT = -4;

    private static final int GREATEST_PLAIN_EXPONENT = 15;

    private NumberText() {}

    /** The source type's shape, and room to work. */
    static final class Source {
        final int scale;
        final int minDigits;
        final boolean single;
        final Int128 number = new Int128();
        final StringBuilder digits = new StringBuilder();

        Source(BoundCall call) {
            Type type = call.parameter(0);
            scale = type.scale();
            minDigits = scale > 0 && scale == type.precision() ? scale : scale + 1;
            single = type.id() == TypeId.FLOAT;
        }
    }

    @Cast(from = "BOOLEAN", to = "VARCHAR")
    static void booleanToText(boolean value, BytesOut out) {
        out.appendAscii(value ? "true" : "false");
    }

    @Cast(from = EXACT, to = "VARCHAR")
    static void wordToText(long value, Source source, BytesOut out) {
        out.appendNumber(value, source.minDigits);
        if (source.scale > 0) {
            out.insertPoint(source.scale);
        }
    }

    @Cast(from = EXACT, to = "VARCHAR")
    static void wideToText(long high, long low, Source source, BytesOut out) {
        if (high < 0) {
            out.appendByte('-');
        }
        appendSize(high, low, source.minDigits, source.number, out);
        if (source.scale > 0) {
            out.insertPoint(source.scale);
        }
    }

    private static void appendSize(long high, long low, int minDigits, Int128 scratch, BytesOut out) {
        if (Int128.fitsWord(high, low) && low != Long.MIN_VALUE) {
            out.appendNumber(Math.abs(low), minDigits);
            return;
        }
        scratch.set(high, low).divideByPowerOfTen(CHUNK_DIGITS);
        long restHigh = scratch.high();
        long restLow = scratch.low();
        long chunk = Math.abs(scratch.takeRemainder().low());
        appendSize(restHigh, restLow, minDigits - CHUNK_DIGITS, scratch, out);
        out.appendNumber(chunk, CHUNK_DIGITS);
    }

    /** The shortest digits that read back as the same number. Java finds them, and they are laid out as DuckDB does. */
    @Cast(from = FLOATS, to = "VARCHAR")
    static void floatToText(double value, Source source, BytesOut out) {
        if (Double.doubleToRawLongBits(value) < 0 && !Double.isNaN(value)) {
            out.appendByte('-');
        }
        double size = Math.abs(value);
        if (!Double.isFinite(size) || size == 0) {
            out.appendAscii(size == 0 ? "0.0" : Double.isNaN(size) ? "nan" : "inf");
            return;
        }
        StringBuilder text = shortest(size, source);
        int mark = text.indexOf("E");
        int end = mark < 0 ? text.length() : mark;
        int exponent = mark < 0 ? 0 : Integer.parseInt(text, mark + 1, text.length(), 10);
        long digits = 0;
        for (int i = 0; i < end; i++) {
            if (text.charAt(i) == '.') {
                exponent -= end - i - 1;
            } else {
                digits = digits * 10 + text.charAt(i) - '0';
            }
        }
        for (; digits % 10 == 0; digits /= 10) {
            exponent++;
        }
        layOut(digits, exponent, out);
    }

    private static StringBuilder shortest(double size, Source source) {
        StringBuilder text = source.digits;
        text.setLength(0);
        if (size < (source.single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            // Java gives at least two digits, which for the very smallest numbers is one too many.
            BigDecimal oneDigit = new BigDecimal(size, new MathContext(1));
            if ((source.single ? oneDigit.floatValue() : oneDigit.doubleValue()) == size) {
                return text.append(oneDigit);
            }
        }
        return source.single ? text.append((float) size) : text.append(size);
    }

    /** Writes digits times ten to the exponent. */
    private static void layOut(long digits, int exponent, BytesOut out) {
        int following = 0;
        while (digits >= PowersOfTen.low(following + 1)) {
            following++;
        }
        int leading = exponent + following;
        if (leading < LEAST_PLAIN_EXPONENT || leading > GREATEST_PLAIN_EXPONENT) {
            out.appendNumber(digits);
            if (following > 0) {
                out.insertPoint(following);
            }
            out.appendAscii(leading < 0 ? "e-" : "e+");
            out.appendNumber(Math.abs(leading), 2);
        } else if (exponent >= 0) {
            out.appendNumber(digits * PowersOfTen.low(exponent));
            out.appendAscii(".0");
        } else {
            out.appendNumber(digits, 1 - exponent);
            out.insertPoint(-exponent);
        }
    }
}
