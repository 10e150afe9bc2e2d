package dev.sluice.function.time;

/**
 * The Gregorian calendar, extended backwards, on days since 1970. The year before 1 is 0. It does what
 * {@link java.time.LocalDate} does without an object for each row.
 */
public final class Days {
    /** The DATE {@code infinity}; its negative is {@code -infinity}. */
    public static final long INFINITY = Integer.MAX_VALUE;

    /** Stands for a date that does not exist. */
    static final long INVALID = Long.MIN_VALUE;

    private static final int DAYS_PER_400_YEARS = 146_097;

    /** Years are counted from March, so that a leap day comes last. This is 1970-01-01 from 0000-03-01. */
    private static final int EPOCH_FROM_MARCH = 719_468;

    private static final long GREATEST_YEAR = 6_000_000;

    private Days() {}

    static boolean isFinite(long days) {
        return days > -INFINITY && days < INFINITY;
    }

    /** The date, or {@link #INVALID} if the calendar or the DATE type has none such. */
    static long ofChecked(long year, long month, long day) {
        if (year < -GREATEST_YEAR || year > GREATEST_YEAR || month < 1 || month > 12) {
            return INVALID;
        }
        long days = of(year, (int) month, 1) + day - 1;
        return day >= 1 && day <= lengthOfMonth(year, (int) month) && isFinite(days) ? days : INVALID;
    }

    static long of(long year, int month, int day) {
        long marchYear = month <= 2 ? year - 1 : year;
        long leapDays = Math.floorDiv(marchYear, 4) - Math.floorDiv(marchYear, 100) + Math.floorDiv(marchYear, 400);
        return marchYear * 365 + leapDays + daysBefore((month + 9) % 12) + day - 1 - EPOCH_FROM_MARCH;
    }

    /** From March on, month lengths repeat every five months, which have 153 days. */
    private static int daysBefore(int monthFromMarch) {
        return (153 * monthFromMarch + 2) / 5;
    }

    /** Year, month and day in one word, for {@link #year}, {@link #month} and {@link #day}. */
    static long split(long days) {
        // Counting in quarter days makes centuries, and then years, equally long.
        long quarters = 4 * (days + EPOCH_FROM_MARCH) + 3;
        long century = Math.floorDiv(quarters, DAYS_PER_400_YEARS);
        int inCentury = (int) (quarters - century * DAYS_PER_400_YEARS) | 3;
        int dayOfYear = inCentury % 1461 / 4;
        int monthFromMarch = (5 * dayOfYear + 2) / 153;
        int nextYear = monthFromMarch >= 10 ? 1 : 0;
        long year = century * 100 + inCentury / 1461 + nextYear;
        return year << 16
                | (long) (monthFromMarch + 3 - 12 * nextYear) << 8
                | (dayOfYear - daysBefore(monthFromMarch) + 1);
    }

    static long year(long split) {
        return split >> 16;
    }

    static int month(long split) {
        return (int) split >> 8 & 0xFF;
    }

    static int day(long split) {
        return (int) split & 0xFF;
    }

    /** Months since January of year 0. */
    static long monthNumber(long split) {
        return year(split) * 12 + month(split) - 1;
    }

    /** That day of a {@link #monthNumber}, or its last day if it is too short. */
    static long inMonth(long monthNumber, int day) {
        long year = Math.floorDiv(monthNumber, 12);
        int month = Math.floorMod(monthNumber, 12) + 1;
        return of(year, month, Math.min(day, lengthOfMonth(year, month)));
    }

    static long plusMonths(long days, long months) {
        long split = split(days);
        return inMonth(monthNumber(split) + months, day(split));
    }

    static int lengthOfMonth(long year, int month) {
        if (month == 2) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
    }

    static int dayOfYear(long days) {
        return (int) (days - of(year(split(days)), 1, 1)) + 1;
    }

    /** Monday is 1 and Sunday 7. */
    static int isoWeekday(long days) {
        return Math.floorMod(days + 3, 7) + 1;
    }

    static long monday(long days) {
        return days - isoWeekday(days) + 1;
    }

    /** A week belongs to the year of its Thursday. */
    static long isoYear(long days) {
        return year(split(monday(days) + 3));
    }

    static int isoWeek(long days) {
        return (dayOfYear(monday(days) + 3) + 6) / 7;
    }

    static long startOfIsoYear(long year) {
        return monday(of(year, 1, 4));
    }
}
