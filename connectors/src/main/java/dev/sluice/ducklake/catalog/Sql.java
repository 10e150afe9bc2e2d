package dev.sluice.ducklake.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Statements within one catalog transaction. Users' text goes only into parameters, or through {@link QuotedNames}. */
public final class Sql {
    private static final int ROWS_AT_ONCE = 2_000;

    /** A small commit's statements go as one. Larger ones would each be new to the server's cache of plans. */
    private static final int MAX_JOINED_VALUES = 500;

    private final Connection connection;
    private final Backend backend;

    /** Inserts wait here, by statement, so that many go in one round trip. */
    private final Map<String, List<List<?>>> waiting = new LinkedHashMap<>();

    /** Carries a driver's exception to the {@link Catalog}, which decides what it means. */
    static final class Failure extends RuntimeException {
        final SQLException reason;

        Failure(SQLException reason) {
            super(reason);
            this.reason = reason;
        }
    }

    Sql(Connection connection, Backend backend) {
        this.connection = connection;
        this.backend = backend;
    }

    public Backend backend() {
        return backend;
    }

    public boolean hasTable(String name) {
        return backend.hasTable(this, name);
    }

    public void forEach(String query, Consumer<Row> consumer, @Nullable Object... arguments) {
        flush();
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            bind(statement, Arrays.asList(arguments));
            statement.setFetchSize(ROWS_AT_ONCE);
            try (ResultSet rows = statement.executeQuery()) {
                Row row = new Row(rows);
                while (rows.next()) {
                    consumer.accept(row);
                }
            }
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    public <T> List<T> list(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        List<T> found = new ArrayList<>();
        forEach(query, row -> found.add(reader.apply(row)), arguments);
        return found;
    }

    /** The first column of each row. */
    public List<Long> numbers(String query, @Nullable Object... arguments) {
        return list(query, row -> row.number(1), arguments);
    }

    /** Of a query that gives one row. NULL is 0. */
    public long number(String query, @Nullable Object... arguments) {
        return numbers(query, arguments).getFirst();
    }

    /** Tells how many rows it changed. */
    public long update(String statement, @Nullable Object... arguments) {
        flush();
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, Arrays.asList(arguments));
            prepared.execute();
            return prepared.getUpdateCount();
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    /** Adds a row to one of the format's tables, with the columns that it has in 1.0. */
    public void insert(String table, @Nullable Object... values) {
        insertInto(
                "ducklake_" + table + " (" + CatalogTables.columnsOf(table, values.length) + ")",
                Arrays.asList(values));
    }

    void insertInto(String target, List<?> values) {
        later("INSERT INTO " + target + " VALUES (" + marks(values.size()) + ")", values);
    }

    /** Runs a statement before the next one whose result is wanted, together with others of the same text. */
    public void later(String statement, List<?> values) {
        List<List<?>> rows = waiting.computeIfAbsent(statement, _ -> new ArrayList<>());
        rows.add(values);
        if (rows.size() == ROWS_AT_ONCE) {
            flush();
        }
    }

    public static String marks(int count) {
        return String.join(", ", Collections.nCopies(count, "?"));
    }

    /** The numbers as lists for IN, each short enough for any database. */
    public static List<String> inLists(Collection<Long> numbers) {
        return numbers.stream()
                .map(Object::toString)
                .gather(Gatherers.windowFixed(ROWS_AT_ONCE))
                .map(some -> "(" + String.join(",", some) + ")")
                .toList();
    }

    /** Sends the statements that are waiting. */
    public void flush() {
        int count = waiting.values().stream()
                .flatMap(List::stream)
                .mapToInt(List::size)
                .sum();
        if (waiting.size() > 1 && count <= MAX_JOINED_VALUES && backend.joinsStatements()) {
            List<String> texts = new ArrayList<>();
            waiting.forEach((text, rows) -> texts.addAll(Collections.nCopies(rows.size(), text)));
            Object[] arguments = waiting.values().stream()
                    .flatMap(List::stream)
                    .flatMap(List::stream)
                    .toArray();
            waiting.clear();
            update(String.join("; ", texts), arguments);
        }
        waiting.forEach((text, rows) -> {
            try (PreparedStatement statement = connection.prepareStatement(text)) {
                for (List<?> row : rows) {
                    bind(statement, row);
                    statement.addBatch();
                }
                statement.executeBatch();
            } catch (SQLException e) {
                // A batch's own message quotes the rows.
                throw new Failure(Objects.requireNonNullElse(e.getNextException(), e));
            }
        });
        waiting.clear();
    }

    private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
    }
}
