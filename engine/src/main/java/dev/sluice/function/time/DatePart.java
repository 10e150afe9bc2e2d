package dev.sluice.function.time;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The parts of a date or time that functions take by name. Those with a length are also the units of intervals. */
public enum DatePart {
    MILLENNIUM(12_000, 0),
    CENTURY(1200, 0),
    DECADE(120, 0),
    YEAR(12, 0),
    QUARTER(3, 0),
    MONTH(1, 0),
    WEEK(0, 7 * Micros.DAY),
    DAY(0, Micros.DAY),
    HOUR(0, Micros.HOUR),
    MINUTE(0, Micros.MINUTE),
    SECOND(0, Micros.SECOND),
    MILLISECOND(0, Micros.MILLISECOND),
    MICROSECOND(0, 1),
    DAYOFWEEK(0, 0),
    ISODOW(0, 0),
    DAYOFYEAR(0, 0),
    ISOYEAR(0, 0),
    YEARWEEK(0, 0),
    ERA(0, 0),
    EPOCH(0, 0),
    JULIAN(0, 0),
    TIMEZONE(0, 0),
    TIMEZONE_HOUR(0, 0),
    TIMEZONE_MINUTE(0, 0);

    static final String NOT_A_UNIT = "that part is not a unit of this type";

    /** The unit's length if it is counted in months, else 0. */
    final int months;

    /** The unit's length if it is fixed, else 0. */
    final long micros;

    DatePart(int months, long micros) {
        this.months = months;
        this.micros = micros;
    }

    public static @Nullable DatePart named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "millennium", "millennia", "millenniums", "millenium", "mil", "mils" -> MILLENNIUM;
            case "century", "centuries", "cent", "c" -> CENTURY;
            case "decade", "decades", "dec", "decs" -> DECADE;
            case "year", "years", "yr", "yrs", "y" -> YEAR;
            case "quarter", "quarters" -> QUARTER;
            case "month", "months", "mon", "mons" -> MONTH;
            case "week", "weeks", "w", "weekofyear" -> WEEK;
            case "day", "days", "d", "dayofmonth" -> DAY;
            case "hour", "hours", "hr", "hrs", "h" -> HOUR;
            case "minute", "minutes", "min", "mins", "m" -> MINUTE;
            case "second", "seconds", "sec", "secs", "s" -> SECOND;
            case "millisecond", "milliseconds", "msecond", "mseconds", "msec", "msecs", "ms" -> MILLISECOND;
            case "microsecond", "microseconds", "usecond", "useconds", "usec", "usecs", "us" -> MICROSECOND;
            case "dayofweek", "weekday", "dow" -> DAYOFWEEK;
            case "isodow" -> ISODOW;
            case "dayofyear", "doy" -> DAYOFYEAR;
            case "isoyear" -> ISOYEAR;
            case "yearweek" -> YEARWEEK;
            case "era" -> ERA;
            case "epoch" -> EPOCH;
            case "julian", "jd" -> JULIAN;
            case "timezone" -> TIMEZONE;
            case "timezone_hour" -> TIMEZONE_HOUR;
            case "timezone_minute" -> TIMEZONE_MINUTE;
            default -> null;
        };
    }

    /** Whether it is a unit below a day. */
    boolean isOfClock() {
        return micros != 0 && micros < Micros.DAY;
    }

    boolean isOfZone() {
        return this == TIMEZONE || this == TIMEZONE_HOUR || this == TIMEZONE_MINUTE;
    }

    /** The unit in which this part changes. */
    DatePart asUnit() {
        return switch (this) {
            case DAYOFWEEK, ISODOW, DAYOFYEAR, JULIAN -> DAY;
            case YEARWEEK -> WEEK;
            case EPOCH -> SECOND;
            default -> this;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isUnit() {
        return months != 0 || micros != 0;
    }
}
