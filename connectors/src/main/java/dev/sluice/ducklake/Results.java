package dev.sluice.ducklake;

import dev.sluice.dataset.ComputedTable;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.spi.Database;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The small tables that a lake's functions give. */
final class Results {
    /** Of a procedure that has nothing to tell. */
    static final Table NONE =
            new ComputedTable("no result", List.of(Database.NO_RESULT), 0, (_, _, _) -> Value.ofNull(Type.NULL));

    private final List<Field> columns = new ArrayList<>();

    Results numbers(String... names) {
        return add(Type.BIGINT, names);
    }

    Results texts(String... names) {
        return add(Type.VARCHAR, names);
    }

    Results add(Type type, String... names) {
        Stream.of(names).forEach(name -> columns.add(new Field(name, type)));
        return this;
    }

    /** A cell is a {@link Value}, a string, a number in its type's stored form, or null. */
    <T> Table of(String function, List<T> items, Function<T, List<@Nullable Object>> cells) {
        return new ComputedTable(
                function + "()", columns.stream().map(TableColumn::stored).toList(), items.size(), (row, column, _) -> {
                    Type type = columns.get(column).type();
                    Object cell = cells.apply(items.get(row)).get(column);
                    return cell instanceof Value value
                            ? value
                            : cell instanceof Long word
                                    ? Value.ofWord(type, word)
                                    : ValueText.parse((String) cell, type);
                });
    }
}
