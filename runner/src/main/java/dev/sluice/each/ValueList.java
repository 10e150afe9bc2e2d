package dev.sluice.each;

import dev.sluice.error.SluiceException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Reads the VALUES of {@code --each}: items between commas, each a value or a range with both of its ends. */
public final class ValueList {
    private static final String THROUGH = "..";
    private static final String DAY = "\\d{4}-\\d{1,2}-\\d{1,2}";
    private static final String MONTH = "\\d{4}-\\d{1,2}";
    private static final String INTEGER = "-?\\d{1,18}";
    private static final String COMPACT_DAY = "(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])";
    private static final String COMPACT_MONTH = "(19|20)\\d\\d(0[1-9]|1[0-2])";

    private ValueList() {}

    public static List<String> parse(String text) {
        List<String> values = new ArrayList<>();
        for (String written : text.split(",", -1)) {
            String item = written.strip();
            if (item.isEmpty()) {
                throw SluiceException.usage(
                        "--each has an empty value. Write a list such as a,b,c, or a range such as 1..31 or 2026-01-01..2026-03-31");
            }
            values.addAll(isRange(item) ? range(item) : List.of(item));
            Each.checkCount(values.size());
        }
        return values;
    }

    /** The dots of a path, as in {@code ../a}, make none. */
    private static boolean isRange(String item) {
        return item.contains(THROUGH) && !("/" + item + "/").contains("/../");
    }

    private static List<String> range(String item) {
        String first = item.substring(0, item.indexOf(THROUGH)).strip();
        String last = item.substring(item.indexOf(THROUGH) + THROUGH.length()).strip();
        if (first.matches(DAY) && last.matches(DAY)) {
            return steps(
                    first,
                    last,
                    day(first).toEpochDay(),
                    day(last).toEpochDay(),
                    day -> LocalDate.ofEpochDay(day).toString());
        }
        if (first.matches(MONTH) && last.matches(MONTH)) {
            YearMonth start = YearMonth.from(day(first));
            return steps(
                    first,
                    last,
                    0,
                    start.until(day(last), ChronoUnit.MONTHS),
                    months -> start.plusMonths(months).toString());
        }
        if (first.matches(INTEGER) && last.matches(INTEGER)) {
            return integers(first, last);
        }
        throw SluiceException.usage("--each cannot read the range '" + item
                + "'. Its ends must both be dates such as 2026-01-31, months such as 2026-01, or integers");
    }

    /** A month stands for its first day. */
    private static LocalDate day(String text) {
        int[] parts = Arrays.stream(text.split("-")).mapToInt(Integer::parseInt).toArray();
        try {
            return LocalDate.of(parts[0], parts[1], parts.length > 2 ? parts[2] : 1);
        } catch (DateTimeException e) {
            throw SluiceException.usage("--each has a range with the end " + text + ", which is not in the calendar");
        }
    }

    /** A leading zero, as in {@code 00..23}, gives all numbers that width. */
    private static List<String> integers(String first, String last) {
        long from = Long.parseLong(first);
        long to = Long.parseLong(last);
        boolean mayBeDates = (first.matches(COMPACT_DAY) && last.matches(COMPACT_DAY))
                || (first.matches(COMPACT_MONTH) && last.matches(COMPACT_MONTH));
        if (mayBeDates && from / 100 < to / 100) {
            throw SluiceException.usage(
                    "The range " + first + THROUGH + last + " of --each looks like dates, but as integers it holds "
                            + (from / 100 * 100 + 99) + ". Write dates with dashes, or split the range at that number");
        }
        int width = first.startsWith("0") ? first.length() : 0;
        return steps(first, last, from, to, number -> {
            String digits = Long.toString(number);
            return "0".repeat(Math.max(0, width - digits.length())) + digits;
        });
    }

    private static List<String> steps(String first, String last, long from, long to, LongFunction<String> spelling) {
        if (from > to) {
            throw SluiceException.usage("The range " + first + THROUGH + last
                    + " of --each ends before it starts. Write " + last + THROUGH + first);
        }
        Each.checkCount(to - from + 1);
        return LongStream.rangeClosed(from, to).mapToObj(spelling).toList();
    }
}
