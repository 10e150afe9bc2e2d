package dev.sluice.function.time;

import static dev.sluice.function.kernel.Families.TIMESTAMPS;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.kernel.IntervalOut;
import dev.sluice.function.kernel.Outcome;

/** {@code date_trunc} and {@code time_bucket}. Infinity stays where it is. */
final class Truncation {
    /** Buckets of months start from 2000-01-01, and others from the Monday after it. */
    private static final long ORIGIN_OF_MONTHS = 10_957 * Micros.DAY;

    private static final long ORIGIN_OF_DAYS = ORIGIN_OF_MONTHS + 2 * Micros.DAY;

    private Truncation() {}

    @Scalar(
            name = "date_trunc",
            alias = "datetrunc",
            signature = {"VARCHAR, DATE -> TIMESTAMP", "VARCHAR, T -> T"},
            each = TIMESTAMPS,
            canFail = true)
    static long truncate(
            byte[] name, int start, int length, long value, PartArgument argument, Timeline line, Outcome outcome) {
        DatePart unit = argument.get(name, start, length).asUnit();
        if (!unit.isUnit() && unit != DatePart.ISOYEAR) {
            return outcome.fail(DatePart.NOT_A_UNIT);
        }
        if (!line.isFinite(value)) {
            return Long.signum(value) * Micros.INFINITY;
        }
        long days = line.days(value);
        long time = line.time(value);
        return unit.isOfClock()
                ? Micros.of(days, time - time % unit.micros, outcome)
                : Micros.of(firstDay(unit, days), 0, outcome);
    }

    private static long firstDay(DatePart unit, long days) {
        if (unit == DatePart.DAY) {
            return days;
        }
        long split = Days.split(days);
        return switch (unit) {
            case WEEK -> Days.monday(days);
            case ISOYEAR -> Days.startOfIsoYear(Days.isoYear(days));
            case MONTH -> days - Days.day(split) + 1;
            case QUARTER -> Days.of(Days.year(split), (Days.month(split) - 1) / 3 * 3 + 1, 1);
            default -> Days.of(Days.year(split) - Days.year(split) % (unit.months / 12), 1, 1);
        };
    }

    @Scalar(name = "date_trunc", signature = "VARCHAR, INTERVAL -> INTERVAL", canFail = true)
    static void truncateInterval(
            byte[] name,
            int start,
            int length,
            int months,
            int days,
            long micros,
            PartArgument argument,
            Outcome outcome,
            IntervalOut out) {
        DatePart given = argument.get(name, start, length).asUnit();
        DatePart unit = given == DatePart.ISOYEAR ? DatePart.YEAR : given;
        if (!unit.isUnit()) {
            outcome.fail(DatePart.NOT_A_UNIT);
        } else if (unit.months != 0) {
            out.set(months - months % unit.months, 0, 0);
        } else if (unit.isOfClock()) {
            out.set(months, days, micros - micros % unit.micros);
        } else {
            out.set(months, days - days % (unit.micros / Micros.DAY), 0);
        }
    }

    @Scalar(name = "time_bucket", signature = "INTERVAL, T -> T", each = Extraction.DATES, canFail = true)
    static long bucket(int months, int days, long micros, long value, Timeline line, Outcome outcome) {
        return bucketWithOffset(months, days, micros, value, 0, 0, 0, line, outcome);
    }

    @Scalar(name = "time_bucket", signature = "INTERVAL, T, INTERVAL -> T", each = Extraction.DATES, canFail = true)
    static long bucketWithOffset(
            int months,
            int days,
            long micros,
            long value,
            int offsetMonths,
            int offsetDays,
            long offsetMicros,
            Timeline line,
            Outcome outcome) {
        if (!isWidth(months, days, micros, outcome) || !line.isFinite(value)) {
            return value;
        }
        long moved = TimeArithmetic.minus(value, offsetMonths, offsetDays, offsetMicros, line, outcome);
        long first = bucketStart(months, days, micros, moved, months == 0 ? ORIGIN_OF_DAYS : ORIGIN_OF_MONTHS, outcome);
        long back = TimeArithmetic.shift(
                Micros.date(first), Micros.time(first), offsetMonths, offsetDays, offsetMicros, line, outcome);
        return line.value(0, back, outcome);
    }

    @Scalar(name = "time_bucket", signature = "INTERVAL, T, T -> T", each = Extraction.DATES, canFail = true)
    static long bucketFromOrigin(
            int months, int days, long micros, long value, long origin, Timeline line, Outcome outcome) {
        if (!line.isFinite(origin)) {
            return outcome.setNull();
        }
        if (!isWidth(months, days, micros, outcome) || !line.isFinite(value)) {
            return value;
        }
        long first = bucketStart(
                months,
                days,
                micros,
                Epochs.micros(value, line, outcome),
                Epochs.micros(origin, line, outcome),
                outcome);
        return line.value(0, first, outcome);
    }

    private static boolean isWidth(int months, int days, long micros, Outcome outcome) {
        boolean valid = months == 0 ? fixedLength(days, micros) > 0 : months > 0 && days == 0 && micros == 0;
        if (!valid) {
            outcome.fail("a bucket's width must be positive, and cannot mix months with smaller units");
        }
        return valid;
    }

    private static long fixedLength(int days, long micros) {
        return Math.addExact(Math.multiplyExact(Micros.DAY, days), micros);
    }

    private static long bucketStart(int months, int days, long micros, long timestamp, long origin, Outcome outcome) {
        if (months == 0) {
            return Math.subtractExact(timestamp, distanceBack(timestamp, origin, fixedLength(days, micros)));
        }
        long month = Days.monthNumber(Days.split(Micros.date(timestamp)));
        long originMonth = Days.monthNumber(Days.split(Micros.date(origin)));
        return Micros.of(Days.inMonth(month - distanceBack(month, originMonth, months), 1), 0, outcome);
    }

    /** How far back the last point lies that is a whole number of widths from the origin. */
    private static long distanceBack(long value, long origin, long width) {
        return Math.floorMod(Math.floorMod(value, width) - Math.floorMod(origin, width), width);
    }
}
