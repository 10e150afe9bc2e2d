package dev.sluice.function.cast;

import static dev.sluice.function.kernel.Families.EXACT;
import static dev.sluice.function.kernel.Families.FLOATS;

import dev.sluice.codegen.Cast;
import dev.sluice.function.kernel.ExactResult;
import dev.sluice.function.kernel.Int128;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.function.kernel.TextCursor;

/** Casts from text to numbers and BOOLEANs. */
final class TextToNumber {
    private static final String NOT_A_NUMBER = "it is not a number";

    private TextToNumber() {}

    @Cast(from = "VARCHAR", to = EXACT, canFail = true)
    static long toWord(byte[] text, int start, int length, NumberReader reader, ExactResult result, Outcome outcome) {
        toWide(text, start, length, reader, result, outcome, reader.scratch);
        return reader.scratch.low();
    }

    @Cast(from = "VARCHAR", to = EXACT, canFail = true)
    static void toWide(
            byte[] text, int start, int length, NumberReader reader, ExactResult result, Outcome outcome, Int128 out) {
        TextCursor cursor = reader.open(text, start, length);
        if (reader.scan()) {
            result.check(reader.toExact(out), out, outcome);
            return;
        }
        cursor.moveTo(start);
        if (reader.scanPrefixed(out)) {
            result.check(true, out, outcome);
        } else {
            outcome.fail(NOT_A_NUMBER);
        }
    }

    @Cast(from = "VARCHAR", to = FLOATS, canFail = true)
    static double toFloat(byte[] text, int start, int length, NumberReader reader, Outcome outcome) {
        TextCursor cursor = reader.open(text, start, length);
        if (reader.scan()) {
            return reader.toFloat();
        }
        cursor.moveTo(start);
        boolean negative = cursor.skipSpaces().takeSign();
        boolean infinite = cursor.takeWord("infinity") || cursor.takeWord("inf");
        if (!(infinite || cursor.takeWord("nan")) || !cursor.finish()) {
            outcome.fail(NOT_A_NUMBER);
        }
        return !infinite ? Double.NaN : negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    @Cast(from = "VARCHAR", to = "BOOLEAN", canFail = true)
    static boolean toBoolean(byte[] text, int start, int length, NumberReader reader, Outcome outcome) {
        TextCursor cursor = reader.open(text, start, length);
        boolean yes = takeAnswer(cursor, "true", "yes", '1');
        if (!(yes || takeAnswer(cursor, "false", "no", '0')) || !cursor.atEnd()) {
            outcome.fail("it is none of true, t, yes, y, 1, false, f, no, n and 0");
        }
        return yes;
    }

    private static boolean takeAnswer(TextCursor cursor, String truth, String reply, char digit) {
        return takeWordOrInitial(cursor, truth) || takeWordOrInitial(cursor, reply) || cursor.take(digit);
    }

    private static boolean takeWordOrInitial(TextCursor cursor, String word) {
        return cursor.takeWord(word) || cursor.takeWord(word, 1);
    }
}
