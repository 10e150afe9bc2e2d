package dev.sluice.function.time;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.function.kernel.Rounding;
import dev.sluice.type.Intervals;

/** Dates and times from numbers, and as counts since 1970. */
final class Epochs {
    private static final long NANOS_PER_MICRO = 1000;

    private Epochs() {}

    @Scalar(name = "epoch_us", signature = "T -> BIGINT", each = Extraction.DATES_AND_TIME, canFail = true)
    static long micros(long value, Timeline line, Outcome outcome) {
        return line.isFinite(value) ? Micros.of(line.days(value), line.time(value), outcome) : outcome.setNull();
    }

    @Scalar(name = "epoch_ms", signature = "T -> BIGINT", each = Extraction.DATES_AND_TIME)
    static long millis(long value, Timeline line, Outcome outcome) {
        if (!line.isFinite(value)) {
            return outcome.setNull();
        }
        if (line.time(value) == 0) {
            return line.days(value) * (Micros.DAY / Micros.MILLISECOND);
        }
        return (line.hasDays() ? Rounding.NEAREST : Rounding.TOWARD_ZERO).divide(value, Micros.MILLISECOND);
    }

    @Scalar(name = "epoch_ns", signature = "T -> BIGINT", each = Extraction.DATES_AND_TIME, canFail = true)
    static long nanos(long value, Timeline line, Outcome outcome) {
        return Math.multiplyExact(micros(value, line, outcome), NANOS_PER_MICRO);
    }

    @Scalar(name = "epoch_us", signature = "INTERVAL -> BIGINT", canFail = true)
    static long microsOfInterval(int months, int days, long micros, Outcome outcome) {
        return Math.addExact(Math.multiplyExact(wholeDays(months, days), Micros.DAY), micros);
    }

    @Scalar(name = "epoch_ms", signature = "INTERVAL -> BIGINT")
    static long millisOfInterval(int months, int days, long micros) {
        return wholeDays(months, days) * (Micros.DAY / Micros.MILLISECOND) + micros / Micros.MILLISECOND;
    }

    private static long wholeDays(int months, int days) {
        return Intervals.wholeDays(Intervals.high(months, days), 0);
    }

    @Scalar(name = "epoch_ms", signature = "BIGINT -> TIMESTAMP", canFail = true)
    static long fromMillis(long millis, Outcome outcome) {
        return Micros.of(0, Math.multiplyExact(millis, Micros.MILLISECOND), outcome);
    }

    @Scalar(name = "make_timestamp", signature = "BIGINT -> TIMESTAMP", canFail = true)
    static long fromMicros(long micros, Outcome outcome) {
        return Micros.of(0, micros, outcome);
    }

    @Scalar(name = "to_timestamp", signature = "DOUBLE -> TIMESTAMPTZ", canFail = true)
    static long fromSeconds(double seconds, Outcome outcome) {
        return Micros.nearest(seconds * Micros.SECOND, outcome);
    }

    @Scalar(name = "make_date", signature = "INTEGER -> DATE", canFail = true)
    static long fromDays(long days, Outcome outcome) {
        return days >= -Days.INFINITY ? days : outcome.overflow();
    }

    @Scalar(name = "make_date", signature = "BIGINT, BIGINT, BIGINT -> DATE", canFail = true)
    static long makeDate(long year, long month, long day, Outcome outcome) {
        long days = Days.ofChecked(year, month, day);
        return days == Days.INVALID ? outcome.fail("there is no such date") : days;
    }

    @Scalar(name = "make_time", signature = "BIGINT, BIGINT, DOUBLE -> TIME", canFail = true)
    static long makeTime(long hour, long minute, double seconds, Outcome outcome) {
        long whole = (long) seconds;
        long fraction = (long) Rounding.NEAREST.round((seconds - (double) whole) * Micros.SECOND);
        long time = hour * Micros.HOUR + minute * Micros.MINUTE + whole * Micros.SECOND + fraction;
        boolean exists = hour >= 0
                && hour <= 24
                && minute >= 0
                && minute < 60
                && seconds >= 0
                && whole <= 60
                && time <= Micros.DAY;
        return exists ? time : outcome.fail("there is no such time");
    }

    @Scalar(
            name = "make_timestamp",
            signature = "BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE -> TIMESTAMP",
            canFail = true)
    static long makeTimestamp(
            long year, long month, long day, long hour, long minute, double seconds, Outcome outcome) {
        return Micros.of(makeDate(year, month, day, outcome), makeTime(hour, minute, seconds, outcome), outcome);
    }
}
