package dev.sluice;

import java.util.Random;

/** Window calls and ordered aggregates over {@link #view} whose results do not depend on how ties fall. */
final class RandomWindows {
    private final Random random;

    RandomWindows(long seed) {
        random = new Random(seed);
    }

    /** A table t with a unique id, keys for few, some and many partitions, and NULLs in all else. */
    static String view(int rows) {
        return """
                CREATE VIEW t AS SELECT i AS id, nullif(i * 7 %% 11 // 8, 2) AS few, nullif(i * 13 %% 37, 3) AS mid,
                    'key ' || nullif(i * 31 %% 1009, 5) AS many, CASE WHEN i %% 7 > 1 THEN i * 7919 %% 211 - 100 END AS n,
                    CASE WHEN i %% 5 > 0 THEN (i * 104729 %% 1999 / 4)::DECIMAL(9, 2) END AS d,
                    CASE WHEN i %% 3 > 0 THEN 'text ' || i * 53 %% 97 END AS s, i * 48271 %% 2147483647 AS shuffled
                FROM range(%d) r(i)""".formatted(rows);
    }

    String next() {
        return switch (random.nextInt(8)) {
            case 0 ->
                "SELECT * FROM t QUALIFY row_number() OVER (" + partition() + uniqueOrder() + ") "
                        + pick("= 1", "<= 3", "= 2");
            case 1, 2 -> {
                String keys = pick("", "few", "mid", "many", "few, mid");
                yield "SELECT " + aggregate() + " AS a, " + aggregate() + " AS b, count(n) AS c"
                        + (keys.isEmpty() ? " FROM t" : ", " + keys + " FROM t GROUP BY " + keys);
            }
            default -> "SELECT id, " + window() + " AS a, " + window() + " AS b FROM t";
        };
    }

    private String aggregate() {
        return pick(
                        "string_agg(s, '|'" + uniqueOrder() + ")",
                        "string_agg(DISTINCT s ORDER BY s DESC)",
                        "list(n" + uniqueOrder() + ")",
                        "first(s" + uniqueOrder() + ")",
                        "last(n" + uniqueOrder() + ")",
                        "arg_max(s, shuffled)",
                        "arg_min(d, s || id)",
                        "median(n)",
                        "quantile_cont(d, 0.25)",
                        "quantile_disc(s, [0.3, 0.9])",
                        "count(DISTINCT n)")
                + filter();
    }

    private String window() {
        String partition = partition();
        return switch (random.nextInt(10)) {
            case 0 ->
                pick("rank()", "dense_rank()", "percent_rank()", "cume_dist()") + " OVER (" + partition + order() + ")";
            case 1 ->
                pick(
                                "row_number()",
                                "ntile(7)",
                                "lag(s)",
                                "lead(n, 3, 0)",
                                "lag(d, 2 IGNORE NULLS)",
                                "lead(s, id % 2500)")
                        + " OVER (" + partition + uniqueOrder() + ")";
            case 2 ->
                pick("first_value(s)", "last_value(n)", "nth_value(d, 3)", "last_value(s IGNORE NULLS)") + " OVER ("
                        + partition + uniqueOrder() + frame("ROWS", true) + exclusion() + ")";
            case 3 ->
                pick("string_agg(s, '')", "list(d)") + filter() + " OVER (" + partition + uniqueOrder()
                        + " ROWS BETWEEN 3 PRECEDING AND " + pick("1 PRECEDING", "2 FOLLOWING") + exclusion() + ")";
            case 4 ->
                pick("sum(DISTINCT n)", "count(DISTINCT s)", "median(d)") + filter() + " OVER (" + partition
                        + pick("", order(), uniqueOrder() + " ROWS UNBOUNDED PRECEDING") + ")";
            case 5 -> pick("count(DISTINCT n)", "median(n)", "quantile_disc(s, 0.75)") + filter() + framed(partition);
            default ->
                pick("count(*)", "sum(n)", "sum(d)", "min(s)", "max(d)", "count(s)", "arg_max(s, shuffled)")
                        + filter()
                        + framed(partition);
        };
    }

    private String framed(String partition) {
        return " OVER (" + partition
                + pick(
                        uniqueOrder() + frame("ROWS", true),
                        order() + frame("GROUPS", true),
                        " ORDER BY " + pick("n", "d", "id") + direction() + frame("RANGE", false))
                + exclusion() + ")";
    }

    private String frame(String unit, boolean mayVary) {
        String start = pick(
                "UNBOUNDED PRECEDING", offset(mayVary) + " PRECEDING", "CURRENT ROW", offset(false) + " FOLLOWING");
        String end = pick("UNBOUNDED FOLLOWING", offset(mayVary) + " FOLLOWING");
        if (start.endsWith("PRECEDING")) {
            end = pick(end, "CURRENT ROW", offset(false) + " PRECEDING");
        }
        return " " + unit + " BETWEEN " + start + " AND " + end;
    }

    private String offset(boolean mayVary) {
        return pick("0", "1", "2", "9", "70", "2500", mayVary ? "id % 6" : "3");
    }

    private String exclusion() {
        return random.nextInt(4) > 0 ? "" : " EXCLUDE " + pick("CURRENT ROW", "GROUP", "TIES");
    }

    private String filter() {
        return random.nextInt(4) > 0 ? "" : " FILTER (WHERE " + pick("n > 0", "id % 500 = 1") + ")";
    }

    private String partition() {
        return pick("", "PARTITION BY few", "PARTITION BY mid", "PARTITION BY many", "PARTITION BY few, s");
    }

    private String order() {
        return " ORDER BY " + pick("n", "s", "d", "mid, few") + direction();
    }

    private String uniqueOrder() {
        return pick(" ORDER BY id", " ORDER BY shuffled DESC", order() + ", id");
    }

    private String direction() {
        return pick("", " DESC") + pick("", " NULLS FIRST");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
