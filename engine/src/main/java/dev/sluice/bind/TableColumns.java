package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.expression.Exprs;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.sql.Embedded;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The declared columns of a table that a statement changes. {@code table} is its name, for errors. */
record TableColumns(String table, List<ColumnSpec> declared, Context context) {
    int size() {
        return declared.size();
    }

    ColumnSpec get(int place) {
        return declared.get(place);
    }

    /** -1 if there is no such column. */
    int find(String name) {
        return declared.stream()
                .map(column -> Names.key(column.name()))
                .toList()
                .indexOf(Names.key(name));
    }

    int placeOf(String name) {
        int place = find(name);
        if (place < 0) {
            throw Unknown.name(
                    "column",
                    name,
                    " in " + table,
                    declared.stream().map(ColumnSpec::name).toList());
        }
        return place;
    }

    /** No names stand for all columns. */
    List<Integer> placesOf(List<String> names) {
        if (names.isEmpty()) {
            return IntStream.range(0, size()).boxed().toList();
        }
        Set<Integer> places = new LinkedHashSet<>();
        for (String name : names) {
            if (!places.add(placeOf(name))) {
                throw twice(name);
            }
        }
        return List.copyOf(places);
    }

    Expr defaultOf(int place, SqlPosition at) {
        ColumnSpec column = get(place);
        if (column.defaultValue() != null) {
            return Exprs.cast(new Expr.Constant(column.defaultValue()), column.type(), at);
        }
        return column.defaultSql() == null
                ? Exprs.nullOf(column.type())
                : ExpressionBinder.forConstants(context, "DEFAULT")
                        .bindAs(Embedded.expression(column.defaultSql(), at), column.type());
    }

    /** A value for the column, as INSERT or SET gives it: empty stands for DEFAULT. */
    Expr cell(int place, Optional<Expression> written, ExpressionBinder binder, SqlPosition at) {
        return written.isPresent() ? binder.bindAs(written.get(), get(place).type()) : defaultOf(place, at);
    }

    /** All columns of a new row, given the values at some places. */
    List<Expr> newRow(List<Integer> places, List<? extends Expr> values, SqlPosition at) {
        checkCount(values.size(), places);
        List<Expr> row = new ArrayList<>();
        for (int place = 0; place < size(); place++) {
            int given = places.indexOf(place);
            row.add(
                    given < 0
                            ? defaultOf(place, at)
                            : Exprs.cast(values.get(given), get(place).type(), at));
        }
        return row;
    }

    /** A value for each of the places. */
    List<Expr> cells(
            List<Integer> places, List<Optional<Expression>> written, ExpressionBinder binder, SqlPosition at) {
        checkCount(written.size(), places);
        List<Expr> values = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            values.add(cell(places.get(i), written.get(i), binder, at));
        }
        return values;
    }

    /** A new symbol for each column. */
    List<Symbol> symbols() {
        return declared.stream()
                .map(column -> new Symbol(column.name(), column.type()))
                .toList();
    }

    private static void checkCount(int values, List<Integer> places) {
        if (values != places.size()) {
            throw SluiceException.usage("INSERT has " + values + " values for " + places.size()
                    + " columns. List the columns, or use BY NAME");
        }
    }

    static SluiceException twice(String column) {
        return SluiceException.usage("The column \"" + column + "\" is named twice");
    }
}
