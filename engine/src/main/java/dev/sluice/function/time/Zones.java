package dev.sluice.function.time;

import dev.sluice.function.kernel.TextCursor;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the time zone that follows a time in text. */
final class Zones {
    private @Nullable Set<String> names;

    /**
     * Reads Z, an offset or a zone's name.
     *
     * @return how far the local day and time are ahead of UTC, or {@link Micros#INVALID}
     */
    long readOffset(TextCursor text, long days, long time) {
        if (text.peek() == '+' || text.peek() == '-') {
            return numericOffset(text);
        }
        if ((text.peek(1) == TextCursor.NONE && text.take('Z')) || (text.takeWord("UTC") && text.finish())) {
            return 0;
        }
        int first = text.position();
        while (!text.atEnd() && !TextCursor.isSpace(text.peek())) {
            text.next();
        }
        if (names == null) {
            names = ZoneId.getAvailableZoneIds();
        }
        String name = text.since(first);
        if (!names.contains(name)) {
            return name.equals("Z") ? 0 : Micros.INVALID;
        }
        ZoneRules rules = ZoneId.of(name).getRules();
        long seconds = days * (Micros.DAY / Micros.SECOND) + time / Micros.SECOND;
        LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        // A time that the clocks repeat means its second coming; one that they skip is read by the earlier offset.
        ZoneOffsetTransition change = rules.getTransition(local);
        ZoneOffset offset = change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(local);
        return offset.getTotalSeconds() * Micros.SECOND;
    }

    /** Reads +HH, +HHMM, +HH:MM or +HH:MM:SS. */
    static long numericOffset(TextCursor text) {
        boolean negative = text.takeSign();
        long offset = 0;
        long unit = Micros.HOUR;
        do {
            if (!TextCursor.isDigit(text.peek()) || !TextCursor.isDigit(text.peek(1))) {
                return Micros.INVALID;
            }
            offset += text.digits(2) * unit;
            unit /= 60;
        } while (unit >= Micros.SECOND && (text.take(':') || TextCursor.isDigit(text.peek())));
        return negative ? -offset : offset;
    }
}
