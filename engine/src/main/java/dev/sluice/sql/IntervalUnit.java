package dev.sluice.sql;

import org.jspecify.annotations.Nullable;

/** The keywords for units of time, as in {@code INTERVAL 3 DAYS} and {@code EXTRACT(DAY FROM ...)}. */
enum IntervalUnit {
    MILLENNIUM("millennia", "INTEGER"),
    CENTURY("centuries", "INTEGER"),
    DECADE("decades", "INTEGER"),
    YEAR("years", "INTEGER"),
    QUARTER("quarters", "INTEGER"),
    MONTH("months", "INTEGER"),
    WEEK("weeks", "INTEGER"),
    DAY("days", "INTEGER"),
    HOUR("hours", "BIGINT"),
    MINUTE("minutes", "BIGINT"),
    SECOND("seconds", null),
    MILLISECOND("milliseconds", null),
    MICROSECOND("microseconds", "BIGINT");

    final String plural;

    /** The type that an amount is cut to, or null if it keeps its fraction. */
    final @Nullable String wholeType;

    IntervalUnit(String plural, @Nullable String wholeType) {
        this.plural = plural;
        this.wholeType = wholeType;
    }

    static @Nullable IntervalUnit named(String key) {
        for (IntervalUnit unit : values()) {
            if (unit.plural.equals(key) || unit.name().equalsIgnoreCase(key)) {
                return unit;
            }
        }
        return null;
    }
}
