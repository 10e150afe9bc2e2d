package dev.sluice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Makes queries that cannot fail and have one right answer, over tables in which every column but id is often NULL. */
final class RandomQueries {
    /** Of several morsels. It is joined only by equality, and only its aggregates are selected. */
    private static final String LARGE = "large";

    static final List<String> VIEWS = List.of(
            view("tiny", 5, 3),
            view("small", 23, 7),
            view("medium", 60, 11),
            view("nothing", 0, 5),
            view(LARGE, 260_000, 4_999));

    private final Random random;
    private int aliases;

    /** How many more subqueries the query may have. */
    private int subqueries;

    /** The tables of the queries around the one that is being made. */
    private List<String> outer = List.of();

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    private static String view(String name, int rows, int keys) {
        return """
                CREATE VIEW NAME AS SELECT id,
                    CASE WHEN id % 5 <> 1 THEN (id * 7 % KEYS)::INTEGER END AS k,
                    CASE WHEN id % 3 <> 2 THEN id * 13 % 9 - 3 END AS n,
                    CASE WHEN id % 4 <> 0 THEN ((id % 11) / 4)::DECIMAL(8, 2) END AS d,
                    CASE WHEN id % 7 > 1 THEN 's' || id * 3 % 5 END AS s,
                    CASE WHEN id % 6 <> 3 THEN DATE '2026-01-01' + (id % 4)::INTEGER END AS dt
                FROM range(ROWS) t(id)""".replace("NAME", name).replace("KEYS", "" + keys).replace("ROWS", "" + rows);
    }

    String next() {
        aliases = 0;
        boolean large = chance(12);
        subqueries = large ? 0 : random.nextInt(4);
        List<String> tables = new ArrayList<>();
        String from = from(tables, large, 2);
        List<String> items = new ArrayList<>();
        String grouping = "";
        if (large || chance(2)) {
            repeat(0, 2, () -> items.add(value(tables)));
            int keys = items.size();
            repeat(1, 3, () -> items.add(aggregate(tables)));
            grouping = (keys == 0 ? "" : " GROUP BY " + groupBy(keys, items))
                    + (chance(4) ? " HAVING count(" + number(tables) + ") > 1" : "");
        } else {
            repeat(1, 4, () -> items.add(value(tables)));
        }
        // The name that DuckDB gives a large subquery is not worth matching.
        items.replaceAll(item -> item.contains("(SELECT") ? item + " AS c" + aliases++ : item);
        return "SELECT " + (chance(5) ? "DISTINCT " : "") + String.join(", ", items) + " FROM " + from + grouping
                + order(items.size());
    }

    private String groupBy(int keys, List<String> items) {
        String all = keys == 1 ? "1" : "1, 2";
        // An item that is selected twice is one key to Sluice, and two to DuckDB.
        if (chance(2) || (keys == 2 && items.get(0).equals(items.get(1)))) {
            return all;
        }
        String asked = items.get(random.nextInt(keys));
        if (chance(2) && !asked.contains("(SELECT")) {
            items.add("grouping(" + asked + ")");
        }
        return pick("ROLLUP (%s)", "CUBE (%s)", "GROUPING SETS ((%s), 1, (), ())", "1, ROLLUP (%s)")
                .formatted(all);
    }

    /** A table like the others, from two or three queries. */
    private String setOperation(int depth) {
        StringBuilder query = new StringBuilder(operand(depth));
        repeat(
                1,
                2,
                () -> query.append(
                        pick(" UNION", " UNION", " EXCEPT", " INTERSECT") + pick(" ", " ALL ") + operand(depth)));
        return "(" + query + pick("", " ORDER BY ALL LIMIT 9") + ")";
    }

    /** Its columns have few values, so that operands share rows. */
    private String operand(int depth) {
        List<String> tables = new ArrayList<>();
        String from = from(tables, false, depth - 1);
        return "SELECT T.id % 2 AS id, T.k % 2 AS k, T.n % 2 AS n, T.d * 0 AS d, nullif(T.s, 's1') AS s, NULL::DATE AS dt FROM "
                        .replace("T.", pick(tables) + ".")
                + from;
    }

    private String order(int columns) {
        if (chance(2)) {
            return "";
        }
        List<String> keys = new ArrayList<>();
        for (int i = 1; i <= columns; i++) {
            keys.add(i + pick("", " DESC") + pick("", " NULLS FIRST", " NULLS LAST"));
        }
        Collections.shuffle(keys, random);
        return " ORDER BY " + String.join(", ", keys) + pick("", " LIMIT 5", " LIMIT 7 OFFSET 2", " OFFSET 3");
    }

    /** FROM and WHERE. Adds the tables' aliases to the list. */
    private String from(List<String> tables, boolean large, int depth) {
        int count = 1 + random.nextInt(large || depth < 2 ? 2 : 3);
        int largePlace = large ? random.nextInt(count) : -1;
        boolean commas = !large && chance(4);
        List<String> where = new ArrayList<>();
        StringBuilder from = new StringBuilder();
        for (int i = 0; i < count; i++) {
            String alias = "t" + aliases++;
            String table = (i == largePlace ? LARGE : table(depth)) + " " + alias;
            List<String> before = List.copyOf(tables);
            tables.add(alias);
            if (i == 0 || commas) {
                from.append(i == 0 ? "" : ", ").append(table);
            } else {
                String kind = pick(
                        " JOIN ",
                        " LEFT JOIN ",
                        " RIGHT JOIN ",
                        " FULL JOIN ",
                        chance(2) ? " SEMI JOIN " : " ANTI JOIN ");
                int allowed = subqueries;
                subqueries = kind.equals(" JOIN ") ? allowed : 0;
                String on = large ? alias + ".k = " + pick(before) + ".k" : equality(List.of(alias), before);
                on = !large && chance(8) ? condition(tables, 1) : chance(2) ? on + " AND " + condition(tables, 1) : on;
                subqueries = kind.equals(" JOIN ") ? subqueries : allowed;
                from.append(kind + table + " ON " + on);
                if (kind.equals(" SEMI JOIN ") || kind.equals(" ANTI JOIN ")) {
                    tables.removeLast();
                }
            }
        }
        for (int i = 0; commas && i < count - 1; i++) {
            where.add(equality(List.of(tables.get(i)), List.of(tables.getLast())));
        }
        if (!outer.isEmpty() && !chance(4)) {
            where.add(
                    chance(3) ? number(tables) + pick(" < ", " <> ", " >= ") + number(outer) : equality(tables, outer));
        }
        repeat(0, 2, () -> where.add(condition(tables, 2)));
        return from + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
    }

    private String table(int depth) {
        if (depth == 0 || !chance(3)) {
            return chance(15)
                    ? "nothing"
                    : depth == 2 ? pick("tiny", "small", "medium") : pick("tiny", "tiny", "small");
        }
        if (chance(3)) {
            return setOperation(depth);
        }
        List<String> tables = new ArrayList<>();
        String from = from(tables, false, depth - 1);
        String t = pick(tables);
        if (chance(2)) {
            return "(SELECT count(*) AS id, %s.k, min(%s) AS n, sum(%s.d) AS d, %s.s, max(%s.dt) AS dt FROM %s GROUP BY ALL)"
                    .formatted(t, number(tables), t, pick(tables), t, from);
        }
        return "(SELECT %s%s.id, %s.k, %s AS n, %s.d, %s AS s, %s.dt FROM %s%s)"
                .formatted(
                        pick("", "DISTINCT "),
                        t,
                        pick(tables),
                        number(tables),
                        t,
                        text(tables),
                        t,
                        from,
                        pick("", " ORDER BY ALL LIMIT 9"));
    }

    /** A query that may use these tables, and has what {@code rest} makes of its own tables and its FROM clause. */
    private String subquery(List<String> around, BiFunction<List<String>, String, String> rest) {
        subqueries--;
        List<String> before = outer;
        outer = chance(5)
                ? List.of()
                : Stream.concat(before.stream(), around.stream()).toList();
        List<String> tables = new ArrayList<>();
        String from = from(tables, false, 1);
        String query = "(SELECT " + rest.apply(tables, " FROM " + from) + ")";
        outer = before;
        return query;
    }

    private String subqueryTest(List<String> around) {
        return "("
                + switch (random.nextInt(5)) {
                    case 0, 1 ->
                        pick("", "NOT ") + "EXISTS "
                                + subquery(
                                        around,
                                        (tables, from) -> "1" + from
                                                + (chance(5)
                                                        ? " GROUP BY " + pick(tables) + ".s HAVING count(*) > 1"
                                                        : ""));
                    case 2 ->
                        number(around)
                                + pick(" IN ", " NOT IN ")
                                + subquery(
                                        around,
                                        (tables, from) -> number(tables) + from + pick("", "", " ORDER BY 1 LIMIT 3"));
                    case 3 ->
                        number(around)
                                + pick(" = ", " <> ", " < ", " >= ")
                                + pick("ANY ", "ALL ")
                                + subquery(around, (tables, from) -> pick("", "DISTINCT ") + number(tables) + from);
                    default -> number(around) + " > " + subqueryValue(around);
                }
                + ")";
    }

    private String subqueryValue(List<String> around) {
        return subquery(around, (tables, from) -> switch (random.nextInt(4)) {
            case 0 -> "count(*)" + from;
            case 1 ->
                pick("min(", "count(") + pick(tables) + pick(".k)", ".n)") + " + " + pick("1", pick(around) + ".n")
                        + from;
            case 2 -> "max(" + pick(tables) + ".k)" + from + " HAVING count(*) < 3";
            default -> number(tables) + from + " ORDER BY 1 DESC LIMIT 1" + pick("", " OFFSET 1");
        });
    }

    private String equality(List<String> left, List<String> right) {
        String operator = chance(6) ? " IS NOT DISTINCT FROM " : " = ";
        if (chance(4)) {
            return "(" + number(left) + operator + number(right) + ")";
        }
        String column = pick(".k", ".k", ".n", ".s", ".dt", ".d");
        return "(" + pick(left) + column + operator + pick(right) + column + ")";
    }

    private String condition(List<String> tables, int depth) {
        if (subqueries > 0 && chance(2)) {
            return subqueryTest(tables);
        }
        String comparison = pick(" = ", " <> ", " < ", " <= ", " > ", " >= ");
        return switch (random.nextInt(depth == 0 ? 9 : 13)) {
            case 0, 1 ->
                pick(tables) + pick(".k", ".n", ".d") + comparison + pick("0", "2", "3::BIGINT", "1.5", "2.25");
            case 2 -> number(tables) + comparison + number(tables);
            case 3 -> value(tables) + pick(" IS NULL", " IS NOT NULL");
            case 4 -> number(tables) + pick(" IN ", " NOT IN ") + pick("(0, 1, 3)", "(2, NULL)", "(1, 4, 5, 6)");
            case 5 -> text(tables) + pick(comparison + "'s2'", " LIKE '%1'", " NOT LIKE 's3%'");
            case 6 -> pick(tables) + ".dt" + comparison + pick("'2026-01-02'", "TIMESTAMP '2026-01-02 12:00:00'");
            case 7 -> number(tables) + pick(" BETWEEN ", " NOT BETWEEN ") + "1 AND 4";
            case 8 -> chance(3) ? pick("true", "false", "NULL") : "(" + number(tables) + " IS DISTINCT FROM 2)";
            case 9 -> "NOT (" + condition(tables, depth - 1) + ")";
            default ->
                "(" + condition(tables, depth - 1) + pick(" OR ", " OR ", " AND ") + condition(tables, depth - 1) + ")";
        };
    }

    private String aggregate(List<String> tables) {
        String distinct = chance(3) ? "DISTINCT " : "";
        String call = switch (random.nextInt(5)) {
            case 0 -> "count(*)";
            case 1 -> "count(" + distinct + value(tables) + ")";
            case 2 -> "sum(" + distinct + number(tables) + ")";
            case 3 -> "sum(" + distinct + pick(tables) + ".d)";
            default -> pick("min(", "max(") + value(tables) + ")";
        };
        return chance(4) ? call + " FILTER (WHERE " + condition(tables, 0) + ")" : call;
    }

    private String value(List<String> tables) {
        return chance(2) ? number(tables) : chance(2) ? text(tables) : pick(tables) + pick(".d", ".dt");
    }

    private String number(List<String> tables) {
        if (subqueries > 0 && chance(8)) {
            return subqueryValue(tables);
        }
        String column = pick(tables) + pick(".k", ".n");
        return switch (random.nextInt(12)) {
            case 0 -> "(" + column + pick(" + ", " - ") + number(tables) + ")";
            case 1 -> "(" + pick(tables) + ".id % 4)";
            case 2 -> "coalesce(" + column + ", " + pick("0", "2", pick(tables) + ".n") + ")";
            case 3 -> "CASE WHEN " + condition(tables, 0) + " THEN " + column + pick(" END", " ELSE 1 END");
            case 4 -> chance(4) ? "(" + column + " + (SELECT min(n) FROM tiny))" : "nullif(" + column + ", 2)";
            default -> column;
        };
    }

    private String text(List<String> tables) {
        String column = pick(tables) + ".s";
        return chance(4) ? "coalesce(" + column + ", 's2')" : chance(6) ? "(" + column + " || '1')" : column;
    }

    private void repeat(int least, int most, Runnable action) {
        for (int i = random.nextInt(least, most + 1); i > 0; i--) {
            action.run();
        }
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
