package dev.sluice.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Seeded statements that change a few tables, to run on DuckDB and on Sluice side by side. None fails, and each has one right
 * outcome. Two generators with the same seed and options give the same statements, whatever their prefixes.
 *
 * <p>Every table has a BIGINT key {@code k} that is unique and never NULL, an INTEGER {@code g} with few values, and other
 * columns that come and go. Neither {@code k} nor {@code g} is ever altered, so a test may partition or sort by them.
 */
public final class RandomChanges {
    private static final int TABLES = 2;
    private static final int MAX_COLUMNS = 5;

    /** Each type with those that hold all of its values. */
    private enum Kind {
        SMALLINT("SMALLINT", "(# % 1000)::SMALLINT", "7", "INTEGER", "BIGINT"),
        INTEGER("INTEGER", "(# * 7 % 100003)::INTEGER", "-1", "BIGINT"),
        BIGINT("BIGINT", "(# * 1000003)::BIGINT", "42"),
        FLOAT("FLOAT", "(# % 64 / 4)::FLOAT", "0.5", "DOUBLE"),
        DOUBLE("DOUBLE", "(# / 8)::DOUBLE", "1.5"),
        DECIMAL("DECIMAL(18, 2)", "(# * 0.25)::DECIMAL(18, 2)", "9.99"),
        VARCHAR("VARCHAR", "'text ' || (# % 997)", "'it''s'"),
        BOOLEAN("BOOLEAN", "(# % 3 = 0)", "true"),
        DATE("DATE", "DATE '2026-01-01' + (# % 400)::INTEGER", "'2020-02-29'"),
        LIST("BIGINT[]", "[(#)::BIGINT, NULL]", "NULL"),
        STRUCT("STRUCT(x BIGINT, y VARCHAR)", "{x: (#)::BIGINT, y: 'y' || (# % 5)}", "NULL");

        final String sql;
        final String fromNumber;
        final String literal;
        final String widerNames;

        Kind(String sql, String fromNumber, String literal, String... wider) {
            this.sql = sql;
            this.fromNumber = fromNumber;
            this.literal = literal;
            widerNames = String.join(" ", wider);
        }

        List<Kind> wider() {
            return Stream.of(values())
                    .filter(kind -> List.of(widerNames.split(" ")).contains(kind.name()))
                    .toList();
        }
    }

    private record Column(String name, Kind kind) {}

    /** {@code columns} are those after {@code k} and {@code g}. */
    private record Table(String name, List<Column> columns) {}

    private final Random random;
    private final String prefix;
    private final int maxRows;
    private final boolean onlyWidening;
    private List<Table> tables = new ArrayList<>();
    private @Nullable List<Table> atBegin;
    private int names;
    private long nextKey;

    /**
     * @param prefix what stands before each table's name, such as {@code lake.}
     * @param maxRows the most that one statement adds; most add far fewer
     * @param onlyWidening whether a column's type changes only to one that holds all of its values, and without USING
     */
    public RandomChanges(long seed, String prefix, int maxRows, boolean onlyWidening) {
        random = new Random(seed);
        this.prefix = prefix;
        this.maxRows = maxRows;
        this.onlyWidening = onlyWidening;
    }

    /** The tables as the statements so far have left them, without the prefix. */
    public List<String> tables() {
        return tables.stream().map(Table::name).toList();
    }

    public boolean inTransaction() {
        return atBegin != null;
    }

    /** The first ones create the tables. */
    public String next() {
        if (tables.size() < TABLES) {
            return create();
        }
        Table table = pick(tables);
        return switch (random.nextInt(16)) {
            case 0, 1, 2 -> insert(table);
            case 3, 4 -> "DELETE FROM " + name(table) + " t WHERE " + condition();
            case 5 ->
                "DELETE FROM " + name(table) + " t USING " + source(table) + " WHERE t.k = s.k AND " + condition();
            case 6, 7 ->
                "UPDATE " + name(table) + " t SET " + assignments(table, "t.k")
                        + (chance(6) ? "" : " WHERE " + condition());
            case 8 ->
                "UPDATE " + name(table) + " t SET " + assignments(table, "(s.k + s.g)") + " FROM " + source(table)
                        + " WHERE t.k = s.k";
            case 9, 10, 11 -> merge(table);
            case 12, 13 -> alter(table);
            case 14 -> chance(6) ? "TRUNCATE " + name(table) : chance(4) ? replace(table) : insert(table);
            default -> transaction();
        };
    }

    private String create() {
        Table table = new Table("t" + names++, List.of(newColumn(), newColumn()));
        tables.add(table);
        return chance(2)
                ? "CREATE TABLE " + name(table) + " AS " + newRows(table)
                : "CREATE TABLE " + name(table) + " (k BIGINT NOT NULL, g INTEGER, "
                        + join(table.columns, this::definition) + ")";
    }

    private String replace(Table table) {
        return "CREATE OR REPLACE TABLE " + name(table) + " AS FROM " + name(table) + " t WHERE " + condition()
                + " OR t.k % 2 = 0";
    }

    private String insert(Table table) {
        return switch (random.nextInt(3)) {
            case 0 -> "INSERT INTO " + name(table) + " (k, g) VALUES (" + nextKey++ + ", 1), (" + nextKey++ + ", NULL)";
            case 1 -> "INSERT INTO " + name(table) + " BY NAME " + newRows(new Table("", table.columns.subList(0, 1)));
            default -> "INSERT INTO " + name(table) + " " + newRows(table);
        };
    }

    private String newRows(Table table) {
        long first = nextKey;
        nextKey += count();
        return rows(table, "range(" + first + ", " + nextKey + ")");
    }

    private int count() {
        return 1 + random.nextInt(chance(2) ? Math.min(maxRows, 12) : maxRows);
    }

    private String rows(Table table, String keys) {
        return "SELECT i AS k, (i % 5)::INTEGER AS g, "
                + join(table.columns, column -> value(column, "i") + " AS " + column.name) + " FROM " + keys + " r(i)";
    }

    /** Rows named {@code s} with the table's columns and unique keys, of which some are new. */
    private String source(Table table) {
        int step = 1 + random.nextInt(4);
        long first = chance(2) ? Math.max(0, nextKey - count()) : random.nextLong(nextKey + 1);
        long end = first + (long) count() * step;
        nextKey = Math.max(nextKey, end);
        return "(" + rows(table, "range(" + first + ", " + end + ", " + step + ")") + ") s";
    }

    private String value(Column column, String number) {
        String value = column.kind.fromNumber.replace("#", "(" + number + " + " + random.nextInt(50) + ")");
        return chance(3) ? "CASE WHEN " + number + " % 4 <> 1 THEN " + value + " END" : value;
    }

    /** On the target, which is named {@code t}. */
    private String condition() {
        long key = random.nextLong(nextKey + 1);
        return switch (random.nextInt(7)) {
            case 0 -> "t.k = " + key;
            case 1 -> "t.k BETWEEN " + key + " AND " + (key + count());
            case 2 -> "t.g = " + random.nextInt(5);
            case 3 -> "(t.g IS NULL OR t.k % 11 = " + random.nextInt(11) + ")";
            case 4 -> "t.k IN (SELECT k + " + random.nextInt(9) + " FROM " + name(pick(tables)) + " WHERE g = 2)";
            case 5 -> "t.k > (SELECT max(k) - " + random.nextInt(20) + " FROM " + name(pick(tables)) + ")";
            default -> "t.k % " + (2 + random.nextInt(9)) + " = 0";
        };
    }

    private String assignments(Table table, String number) {
        Column column = pick(table.columns);
        String assignment = column.name + " = " + (chance(6) ? "DEFAULT" : value(column, number));
        return chance(3) ? assignment + ", g = (t.g + 1) % 5" : assignment;
    }

    private String merge(Table table) {
        StringBuilder sql = new StringBuilder("MERGE INTO " + name(table) + " t USING " + source(table));
        sql.append(chance(2) ? " USING (k)" : " ON t.k = s.k");
        int start = sql.length();
        if (chance(3)) {
            sql.append(" WHEN MATCHED AND s.g = 1 THEN ").append(chance(2) ? "DELETE" : "DO NOTHING");
        }
        if (!chance(4)) {
            sql.append(" WHEN MATCHED").append(chance(3) ? " AND t.g < 3" : "").append(" THEN ");
            sql.append(pick(
                    List.of("UPDATE", "UPDATE BY NAME", "DELETE", "UPDATE SET " + assignments(table, "(s.k + s.g)"))));
        }
        if (chance(5)) {
            sql.append(" WHEN NOT MATCHED BY SOURCE AND t.g = 4 THEN ");
            sql.append(chance(2) ? "DELETE" : "UPDATE SET " + assignments(table, "t.k"));
        }
        if (sql.length() == start || !chance(3)) {
            sql.append(" WHEN NOT MATCHED")
                    .append(chance(3) ? " AND s.g > 0" : "")
                    .append(" THEN ");
            sql.append(pick(List.of("INSERT", "INSERT BY NAME", "INSERT (k, g) VALUES (s.k, s.g + 1)")));
        }
        return sql.toString();
    }

    private String alter(Table table) {
        List<Column> columns = new ArrayList<>(table.columns);
        int place = random.nextInt(columns.size());
        Column column = columns.get(place);
        String name = table.name;
        String action;
        int choice = random.nextInt(7);
        if (choice == 0 && columns.size() > 1) {
            action = "DROP COLUMN " + columns.remove(place).name;
        } else if (choice == 1) {
            columns.set(place, new Column("c" + names++, column.kind));
            action = "RENAME COLUMN " + column.name + " TO " + columns.get(place).name;
        } else if (choice == 2) {
            name = "t" + names++;
            action = "RENAME TO " + name;
        } else if (choice <= 4 && !column.kind.wider().isEmpty()) {
            columns.set(place, new Column(column.name, pick(column.kind.wider())));
            action = "ALTER " + column.name + " TYPE " + columns.get(place).kind.sql;
        } else if (choice == 4 && !onlyWidening) {
            // Every default that it may have is valid text.
            columns.set(place, new Column(column.name, Kind.VARCHAR));
            action = "ALTER " + column.name + " TYPE VARCHAR USING concat(" + column.name + "::VARCHAR, g)";
        } else if (choice == 5 || columns.size() == MAX_COLUMNS) {
            action = "ALTER " + column.name + (chance(3) ? " DROP DEFAULT" : " SET DEFAULT " + column.kind.literal);
        } else {
            columns.add(newColumn());
            action = "ADD COLUMN " + definition(columns.getLast());
        }
        tables.set(tables.indexOf(table), new Table(name, columns));
        return "ALTER TABLE " + name(table) + " " + action;
    }

    private String transaction() {
        List<Table> before = atBegin;
        atBegin = before == null ? new ArrayList<>(tables) : null;
        if (before == null) {
            return "BEGIN";
        }
        if (chance(2)) {
            return "COMMIT";
        }
        tables = before;
        return "ROLLBACK";
    }

    private Column newColumn() {
        return new Column("c" + names++, pick(List.of(Kind.values())));
    }

    private String definition(Column column) {
        return column.name + " " + column.kind.sql + (chance(2) ? " DEFAULT " + column.kind.literal : "");
    }

    private String name(Table table) {
        return prefix + table.name;
    }

    private static String join(List<Column> columns, Function<Column, String> text) {
        return columns.stream().map(text).collect(Collectors.joining(", "));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }
}
