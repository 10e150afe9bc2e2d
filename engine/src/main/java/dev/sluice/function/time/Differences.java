package dev.sluice.function.time;

import dev.sluice.codegen.Scalar;
import dev.sluice.function.kernel.Outcome;

/** How many units lie between two dates or times. With an infinite one the answer is NULL. */
final class Differences {
    private static final String SIGNATURE = "VARCHAR, T, T -> BIGINT";

    private Differences() {}

    /** Counts the unit's boundaries that are crossed, except that weeks are counted whole, in days. */
    @Scalar(
            name = "date_diff",
            alias = "datediff",
            signature = SIGNATURE,
            each = Extraction.DATES_AND_TIME,
            canFail = true)
    static long boundaries(
            byte[] name,
            int start,
            int length,
            long from,
            long to,
            PartArgument argument,
            Timeline line,
            Outcome outcome) {
        DatePart unit = argument.get(name, start, length).asUnit();
        if (!isCountable(unit, from, to, line, outcome)) {
            return 0;
        }
        long fromDay = line.days(from);
        long toDay = line.days(to);
        if (unit == DatePart.WEEK) {
            return (toDay - fromDay) / 7;
        }
        if (unit.micros == 0) {
            return calendarUnits(unit, toDay) - calendarUnits(unit, fromDay);
        }
        long inDays = Math.multiplyExact(toDay - fromDay, Micros.DAY / unit.micros);
        return Math.addExact(inDays, line.time(to) / unit.micros - line.time(from) / unit.micros);
    }

    private static long calendarUnits(DatePart unit, long days) {
        if (unit == DatePart.ISOYEAR) {
            return Days.isoYear(days);
        }
        long split = Days.split(days);
        return unit.months < 12 ? Days.monthNumber(split) / unit.months : Days.year(split) / (unit.months / 12);
    }

    /** Counts whole units. */
    @Scalar(
            name = "date_sub",
            alias = "datesub",
            signature = SIGNATURE,
            each = Extraction.DATES_AND_TIME,
            canFail = true)
    static long wholeUnits(
            byte[] name,
            int start,
            int length,
            long from,
            long to,
            PartArgument argument,
            Timeline line,
            Outcome outcome) {
        DatePart unit = argument.get(name, start, length).asUnit();
        if (!isCountable(unit, from, to, line, outcome)) {
            return 0;
        }
        if (unit.micros != 0) {
            long inDays = Math.multiplyExact(line.days(to) - line.days(from), Micros.DAY);
            return Math.addExact(inDays, line.time(to) - line.time(from)) / unit.micros;
        }
        long months = from <= to || line.isInstant() ? wholeMonths(from, to, line) : -wholeMonths(to, from, line);
        return months / (unit == DatePart.ISOYEAR ? 12 : unit.months);
    }

    /**
     * How many months can be added without passing {@code to}. A month from the 31st is complete on the last day of a
     * shorter month, so counting backwards, as DuckDB does for a TIMESTAMPTZ, can give another size than forwards.
     */
    private static long wholeMonths(long from, long to, Timeline line) {
        long lastDay = line.days(to);
        long months = Days.monthNumber(Days.split(lastDay)) - Days.monthNumber(Days.split(line.days(from)));
        long reached = Days.plusMonths(line.days(from), months);
        int beyond = reached != lastDay ? Long.signum(reached - lastDay) : Long.signum(line.time(from) - line.time(to));
        return beyond == Long.signum(months) ? months - beyond : months;
    }

    private static boolean isCountable(DatePart unit, long from, long to, Timeline line, Outcome outcome) {
        if (!line.isFinite(from) || !line.isFinite(to)) {
            outcome.setNull();
            return false;
        }
        boolean countable =
                unit.isUnit() ? line.hasDays() || unit.isOfClock() : line.hasDays() && unit == DatePart.ISOYEAR;
        if (!countable) {
            outcome.fail(DatePart.NOT_A_UNIT);
        }
        return countable;
    }
}
