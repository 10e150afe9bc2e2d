package dev.sluice.spark.translate;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.time.DatePart;
import dev.sluice.function.zone.SessionZone;
import dev.sluice.function.zone.Zone;
import dev.sluice.plan.Expr;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps. Spark's session is in UTC, where a timestamp with a zone and one without are the same number. */
final class TimeSql {
    private static final long MICROS_PER_SECOND = 1_000_000;

    /** About the year 100,000. Beyond it lies infinity, which to Spark is a day like any other. */
    private static final long FAR_DAY = 36_000_000;

    private static final Map<DatePart, String> PARTS = Map.ofEntries(
            Map.entry(DatePart.YEAR, "year(%s)"),
            Map.entry(DatePart.QUARTER, "quarter(%s)"),
            Map.entry(DatePart.MONTH, "month(%s)"),
            Map.entry(DatePart.WEEK, "weekofyear(%s)"),
            Map.entry(DatePart.DAY, "day(%s)"),
            Map.entry(DatePart.HOUR, "hour(%s)"),
            Map.entry(DatePart.MINUTE, "minute(%s)"),
            Map.entry(DatePart.SECOND, "second(%s)"),
            Map.entry(DatePart.DAYOFWEEK, "dayofweek(%s) - 1"),
            Map.entry(DatePart.ISODOW, "weekday(%s) + 1"),
            Map.entry(DatePart.DAYOFYEAR, "dayofyear(%s)"),
            Map.entry(DatePart.ISOYEAR, "extract(YEAROFWEEK FROM %s)"),
            Map.entry(DatePart.EPOCH, "unix_micros(CAST(%s AS TIMESTAMP)) / 1e6D"));

    /** How many of a unit's boundaries lie between some fixed moment and the given one. */
    private static final Map<DatePart, String> BOUNDARIES = Map.of(
            DatePart.YEAR, "year(%s)",
            DatePart.QUARTER, "(year(%1$s) * 4 + quarter(%1$s))",
            DatePart.MONTH, "(year(%1$s) * 12 + month(%1$s))",
            DatePart.DAY, "unix_date(CAST(%s AS DATE))",
            DatePart.HOUR, "(unix_seconds(date_trunc('hour', %s)) div 3600)",
            DatePart.MINUTE, "(unix_seconds(date_trunc('minute', %s)) div 60)",
            DatePart.SECOND, "unix_seconds(CAST(%s AS TIMESTAMP))");

    private static final Map<String, Long> MONTHS_IN = Map.of("to_years", 12L, "to_months", 1L);
    private static final Map<String, Long> SECONDS_IN =
            Map.of("to_weeks", 604_800L, "to_days", 86_400L, "to_hours", 3600L, "to_minutes", 60L);

    private static final Pattern FORMAT_PART = Pattern.compile("%-?.?|[^%]+");
    private static final Map<String, String> FORMAT_LETTERS = Map.ofEntries(
            Map.entry("%Y", "yyyy"),
            Map.entry("%y", "yy"),
            Map.entry("%m", "MM"),
            Map.entry("%-m", "M"),
            Map.entry("%d", "dd"),
            Map.entry("%-d", "d"),
            Map.entry("%j", "DDD"),
            Map.entry("%H", "HH"),
            Map.entry("%M", "mm"),
            Map.entry("%S", "ss"),
            Map.entry("%f", "SSSSSS"),
            Map.entry("%a", "EEE"),
            Map.entry("%A", "EEEE"),
            Map.entry("%b", "MMM"),
            Map.entry("%B", "MMMM"));

    private TimeSql() {}

    static Map<String, Call.Rule> rules() {
        Map<String, Call.Rule> rules = new HashMap<>();
        for (String name : List.of(
                "year",
                "quarter",
                "month",
                "week",
                "weekofyear",
                "day",
                "dayofmonth",
                "hour",
                "minute",
                "second",
                "dayofweek",
                "weekday",
                "isodow",
                "dayofyear",
                "isoyear",
                "epoch")) {
            rules.put(name, call -> part(call, DatePart.named(name), 0));
        }
        rules.put("date_part", call -> part(call, namedPart(call), 1));
        rules.put("date_trunc", TimeSql::truncated);
        rules.put("date_diff", TimeSql::difference);
        rules.put("+", TimeSql::sum);
        rules.put("-", TimeSql::sum);
        rules.put("epoch_us", call -> isMoment(call.type(0)) ? "unix_micros(" + instant(call, 0) + ")" : null);
        rules.put("last_day", call -> "last_day(" + moment(call, 0) + ")");
        rules.put("make_date", call -> call.size() == 3 ? call.apply("make_date") : null);
        rules.put("dayname", call -> "date_format(" + instant(call, 0) + ", 'EEEE')");
        rules.put("monthname", call -> "date_format(" + instant(call, 0) + ", 'MMMM')");
        rules.put("strftime", TimeSql::formatted);
        return rules;
    }

    static boolean isMoment(Type type) {
        return type.id() == TypeId.DATE || type.id() == TypeId.TIMESTAMP || type.id() == TypeId.TIMESTAMPTZ;
    }

    /** The engines read a local time that the clocks repeat differently, and may have other versions of the rules. */
    static void checkZone(Type... types) {
        Zone zone = SessionZone.current();
        if (Stream.of(types).anyMatch(Type::isInstant) && !(zone.isFixed() && zone.offsetAt(0) == 0)) {
            throw Refusal.of(
                    "Computing with a TIMESTAMPTZ in the time zone " + zone.name(),
                    "Leave TimeZone at UTC for this statement");
        }
    }

    /** The date or timestamp, or a failure if it is infinite or before the year 1. */
    static String finite(String sql) {
        return upTo(FAR_DAY, sql, "infinite or before the year 1");
    }

    static String printable(String sql) {
        return upTo(Literals.LAST_DAY, sql, "outside the years 1 to 9999");
    }

    /** The distance from the range's middle names the value only once. */
    private static String upTo(long lastDay, String sql, String otherwise) {
        String twiceTheDistance =
                "abs(2L * unix_date(CAST(" + sql + " AS DATE)) - " + (lastDay + Literals.FIRST_DAY) + ")";
        return Call.unless(
                twiceTheDistance + " > " + (lastDay - Literals.FIRST_DAY),
                "A date or timestamp is " + otherwise + ", which this function cannot take with --engine spark",
                sql);
    }

    private static String moment(Call call, int argument) {
        checkZone(call.type(argument));
        return finite(call.arg(argument));
    }

    private static String instant(Call call, int argument) {
        return SparkTypes.cast(moment(call, argument), Type.TIMESTAMPTZ);
    }

    private static @Nullable DatePart namedPart(Call call) {
        Value name = call.constant(0);
        return name == null || name.type().isNested() ? null : DatePart.named(name.text());
    }

    private static @Nullable String part(Call call, @Nullable DatePart part, int argument) {
        String template = part == null || !isMoment(call.type(argument)) ? null : PARTS.get(part);
        return template == null ? null : call.toResult(template.formatted(moment(call, argument)));
    }

    private static @Nullable String truncated(Call call) {
        DatePart unit = namedPart(call);
        boolean known = unit != null && (unit == DatePart.WEEK || BOUNDARIES.containsKey(unit));
        return known ? call.toResult("date_trunc('" + unit + "', " + instant(call, 1) + ")") : null;
    }

    private static @Nullable String difference(Call call) {
        DatePart unit = namedPart(call);
        String count = unit == null || !isMoment(call.type(1))
                ? null
                : BOUNDARIES.get(unit == DatePart.WEEK ? DatePart.DAY : unit);
        if (count == null) {
            return null;
        }
        String units = "(" + count.formatted(moment(call, 2)) + " - " + count.formatted(moment(call, 1)) + ")";
        return call.toResult(unit == DatePart.WEEK ? units + " div 7" : units);
    }

    private static @Nullable String sum(Call call) {
        if (call.size() != 2 || (!isMoment(call.type(0)) && !isMoment(call.type(1)))) {
            return null;
        }
        int base = isMoment(call.type(0)) ? 0 : 1;
        int other = 1 - base;
        return switch (call.type(other).id()) {
            case DATE -> call.toResult("datediff(" + moment(call, 0) + ", " + moment(call, 1) + ")");
            case INTEGER ->
                finite((call.name().equals("+") ? "date_add(" : "date_sub(") + moment(call, base) + ", "
                        + call.arg(other) + ")");
            case INTERVAL ->
                shifted(call, instant(call, base), call.call().children().get(other));
            default -> null;
        };
    }

    /** Spark has no interval like ours, so it must be a constant or a number of one unit. */
    private static @Nullable String shifted(Call call, String instant, Expr interval) {
        String months = null;
        String micros = null;
        if (interval instanceof Expr.Constant(Value value) && !value.isNull()) {
            int monthCount = Intervals.months(value.high());
            months = monthCount == 0 ? null : "(" + monthCount + ")";
            micros = "(" + Intervals.days(value.high()) + " * " + Intervals.MICROS_PER_DAY + "L + " + value.word()
                    + "L)";
        } else if (interval instanceof Expr.Call unit
                && MONTHS_IN.containsKey(unit.function().name())) {
            months = times(
                    call, unit, requireNonNull(MONTHS_IN.get(unit.function().name())));
        } else if (interval instanceof Expr.Call unit
                && SECONDS_IN.containsKey(unit.function().name())) {
            micros = times(
                    call, unit, requireNonNull(SECONDS_IN.get(unit.function().name())) * MICROS_PER_SECOND);
        } else {
            return null;
        }
        String moved =
                months == null ? instant : "timestampadd(MONTH, 0 " + call.name() + " " + months + ", " + instant + ")";
        return call.toResult(
                micros == null
                        ? moved
                        : "timestamp_micros(unix_micros(" + moved + ") " + call.name() + " " + micros + ")");
    }

    private static String times(Call call, Expr.Call unit, long factor) {
        return "(" + call.translator().of(unit.children().getFirst()) + " * " + factor + "L)";
    }

    private static @Nullable String formatted(Call call) {
        int value = isMoment(call.type(0)) ? 0 : 1;
        Value format = call.constant(1 - value);
        if (format == null
                || !isMoment(call.type(value))
                || format.text().contains("'")
                || format.text().isEmpty()) {
            return null;
        }
        checkZone(call.type(value));
        StringBuilder pattern = new StringBuilder();
        for (Matcher part = FORMAT_PART.matcher(format.text()); part.find(); ) {
            String letters = part.group().startsWith("%") ? FORMAT_LETTERS.get(part.group()) : "'" + part.group() + "'";
            // Spark would take two runs of one letter for one.
            if (letters == null || pattern.toString().endsWith(letters.substring(0, 1))) {
                return null;
            }
            pattern.append(letters);
        }
        return "date_format(" + SparkTypes.cast(printable(call.arg(value)), Type.TIMESTAMPTZ) + ", "
                + Literals.string(pattern.toString()) + ")";
    }
}
