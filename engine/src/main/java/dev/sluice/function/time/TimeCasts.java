package dev.sluice.function.time;

import static dev.sluice.function.kernel.Families.TIMESTAMPS;

import dev.sluice.codegen.Cast;
import dev.sluice.function.kernel.IntervalOut;
import dev.sluice.function.kernel.Outcome;

/** Casts among dates and times, and from text to them. */
final class TimeCasts {
    private TimeCasts() {}

    @Cast(from = "DATE", to = TIMESTAMPS, canFail = true)
    static long dateToTimestamp(long days, Outcome outcome) {
        return Days.isFinite(days) ? Micros.of(days, 0, outcome) : Long.signum(days) * Micros.INFINITY;
    }

    @Cast(from = TIMESTAMPS, to = "DATE")
    static long timestampToDate(long timestamp) {
        return Micros.isFinite(timestamp) ? Micros.date(timestamp) : Long.signum(timestamp) * Days.INFINITY;
    }

    @Cast(from = "TIMESTAMP", to = "TIME", canFail = true)
    static long timestampToTime(long timestamp, Outcome outcome) {
        return Micros.isFinite(timestamp) ? Micros.time(timestamp) : outcome.fail("it has no time of day");
    }

    @Cast(from = TIMESTAMPS, to = TIMESTAMPS)
    static long betweenTimestamps(long timestamp) {
        return timestamp;
    }

    @Cast(from = "VARCHAR", to = "DATE", canFail = true)
    static long textToDate(byte[] text, int start, int length, TimeReader reader, Outcome outcome) {
        return reader.readTimestamp(text, start, length)
                ? reader.days()
                : outcome.fail("it is not a date of the form YYYY-MM-DD; strptime reads other forms");
    }

    @Cast(from = "VARCHAR", to = TIMESTAMPS, canFail = true)
    static long textToTimestamp(byte[] text, int start, int length, TimeReader reader, Outcome outcome) {
        if (!reader.readTimestamp(text, start, length)) {
            return outcome.fail("it is not a timestamp of the form YYYY-MM-DD HH:MM:SS; strptime reads other forms");
        }
        return Days.isFinite(reader.days())
                ? Micros.of(reader.days(), reader.time(), outcome)
                : dateToTimestamp(reader.days(), outcome);
    }

    @Cast(from = "VARCHAR", to = "TIME", canFail = true)
    static long textToTime(byte[] text, int start, int length, TimeReader reader, Outcome outcome) {
        if (reader.readTime(text, start, length)) {
            return reader.time();
        }
        return reader.readTimestamp(text, start, length) && Days.isFinite(reader.days())
                ? Micros.time(reader.time())
                : outcome.fail("it is not a time of the form HH:MM:SS");
    }

    @Cast(from = "VARCHAR", to = "INTERVAL", canFail = true)
    static void textToInterval(
            byte[] text, int start, int length, IntervalReader reader, Outcome outcome, IntervalOut out) {
        if (!reader.read(text, start, length, out)) {
            outcome.fail("it is not an interval such as '1 year 2 days 03:04:05'");
        }
    }
}
