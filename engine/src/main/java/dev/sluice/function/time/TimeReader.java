package dev.sluice.function.time;

import static dev.sluice.function.kernel.TextCursor.NONE;

import dev.sluice.function.BoundCall;
import dev.sluice.function.kernel.TextCursor;
import dev.sluice.type.TypeId;

/** Reads dates, times and timestamps in their ISO forms. Only a TIMESTAMPTZ is moved by a zone in the text. */
final class TimeReader {
    private static final int YEAR_DIGITS = 9;

    private final TextCursor text = new TextCursor();
    private final Zones zones = new Zones();
    private final boolean appliesZone;
    private long days;
    private long time;

    TimeReader(BoundCall call) {
        appliesZone = call.returnType().id() == TypeId.TIMESTAMPTZ;
    }

    long days() {
        return days;
    }

    /** Microseconds from the start of {@link #days}. A zone can take them outside that day. */
    long time() {
        return time;
    }

    /** Reads a date with an optional time and zone, and tells whether that is all of the text. */
    boolean readTimestamp(byte[] data, int start, int length) {
        text.open(data, start, length).skipSpaces();
        time = 0;
        boolean negative = text.take('-');
        if (text.takeWord("infinity") || text.takeWord("inf")) {
            days = negative ? -Days.INFINITY : Days.INFINITY;
            return text.finish();
        }
        days = text.takeWord("epoch") ? 0 : date(negative);
        if (days == Days.INVALID) {
            return false;
        }
        boolean separated = text.take('T') || TextCursor.isSpace(text.peek());
        if (separated && TextCursor.isDigit(text.skipSpaces().peek())) {
            return timeAndZone();
        }
        return text.finish() && data[start + length - 1] != 'T';
    }

    boolean readTime(byte[] data, int start, int length) {
        text.open(data, start, length).skipSpaces();
        days = 0;
        return timeAndZone();
    }

    private long date(boolean negative) {
        long year = text.digits(YEAR_DIGITS);
        int separator = text.peek();
        if (year == NONE || "-/\\ ".indexOf(separator) < 0) {
            return Days.INVALID;
        }
        text.next();
        long month = text.digits(2);
        long day = text.take(separator) ? text.digits(2) : NONE;
        if (text.takeWord(" (BC)")) {
            return negative || year == 0 ? Days.INVALID : Days.ofChecked(1 - year, month, day);
        }
        return Days.ofChecked(negative ? -year : year, month, day);
    }

    private boolean timeAndZone() {
        time = clock(text);
        if (time == NONE || time > Micros.DAY) {
            return false;
        }
        if (text.finish()) {
            return true;
        }
        long offset = zones.readOffset(text, days, time);
        time -= appliesZone ? offset : 0;
        return offset != Micros.INVALID && text.finish();
    }

    /** Reads H:MM[:SS[.ffffff]] with any number of hours, or gives NONE. */
    static long clock(TextCursor text) {
        long hours = text.digits(YEAR_DIGITS);
        if (hours == NONE || !text.take(':')) {
            return NONE;
        }
        long minutes = text.atEnd() ? 0 : text.digits(2);
        long seconds = text.take(':') && !text.atEnd() ? text.digits(2) : 0;
        if (minutes == NONE || minutes >= 60 || seconds == NONE || seconds >= 60) {
            return NONE;
        }
        long fraction = text.take('.') ? text.fraction(Micros.SECOND_PLACES) : 0;
        return hours * Micros.HOUR + minutes * Micros.MINUTE + seconds * Micros.SECOND + fraction;
    }
}
