package dev.sluice.function.time;

import dev.sluice.codegen.Cast;
import dev.sluice.function.kernel.BytesOut;

/** The text forms of dates, times and intervals. */
final class TimeText {
    private TimeText() {}

    @Cast(from = "DATE", to = "VARCHAR")
    static void date(long days, BytesOut out) {
        if (!Days.isFinite(days)) {
            infinity(days, out);
            return;
        }
        long split = Days.split(days);
        long year = Days.year(split);
        out.appendNumber(year > 0 ? year : 1 - year, 4);
        out.appendByte('-');
        out.appendNumber(Days.month(split), 2);
        out.appendByte('-');
        out.appendNumber(Days.day(split), 2);
        if (year <= 0) {
            out.appendAscii(" (BC)");
        }
    }

    static void infinity(long sign, BytesOut out) {
        out.appendAscii(sign < 0 ? "-infinity" : "infinity");
    }

    /** Leaves out the sign, which only an interval's time can have. */
    @Cast(from = "TIME", to = "VARCHAR")
    static void time(long micros, BytesOut out) {
        out.appendNumber(Math.abs(micros / Micros.HOUR), 2);
        out.appendByte(':');
        out.appendNumber(Math.abs(micros / Micros.MINUTE % 60), 2);
        out.appendByte(':');
        out.appendNumber(Math.abs(micros / Micros.SECOND % 60), 2);
        long fraction = Math.abs(micros % Micros.SECOND);
        if (fraction != 0) {
            int places = Micros.SECOND_PLACES;
            for (; fraction % 10 == 0; fraction /= 10) {
                places--;
            }
            out.appendByte('.');
            out.appendNumber(fraction, places);
        }
    }

    @Cast(from = "TIMESTAMP", to = "VARCHAR")
    static void timestamp(long timestamp, BytesOut out) {
        if (Micros.isFinite(timestamp)) {
            date(Micros.date(timestamp), out);
            out.appendByte(' ');
            time(Micros.time(timestamp), out);
        } else {
            infinity(timestamp, out);
        }
    }

    @Cast(from = "TIMESTAMPTZ", to = "VARCHAR")
    static void instant(long timestamp, BytesOut out) {
        timestamp(timestamp, out);
        if (Micros.isFinite(timestamp)) {
            out.appendAscii("+00");
        }
    }

    @Cast(from = "INTERVAL", to = "VARCHAR")
    static void interval(int months, int days, long micros, BytesOut out) {
        boolean begun = amount(months / 12, " year", false, out);
        begun = amount(months % 12, " month", begun, out);
        begun = amount(days, " day", begun, out);
        if (micros != 0 || !begun) {
            out.appendAscii(begun ? " " : "");
            out.appendAscii(micros < 0 ? "-" : "");
            time(micros, out);
        }
    }

    private static boolean amount(int count, String unit, boolean begun, BytesOut out) {
        if (count != 0) {
            out.appendAscii(begun ? " " : "");
            out.appendNumber(count);
            out.appendAscii(unit);
            out.appendAscii(count == 1 || count == -1 ? "" : "s");
        }
        return begun || count != 0;
    }
}
