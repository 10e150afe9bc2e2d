package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.Embedded;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Fragment;
import dev.sluice.sql.Names;
import dev.sluice.sql.Relation;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.Statement;
import dev.sluice.sql.StoredText;
import dev.sluice.sql.TypeName;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the columns of CREATE TABLE, the rows of INSERT, and what any write wants with its rows. */
public final class TableBinder {
    private final Binder binder;
    private final Context context;

    TableBinder(Binder binder, Context context) {
        this.binder = binder;
        this.context = context;
    }

    public List<ColumnSpec> declare(List<Statement.ColumnDefinition> definitions, Place table) {
        List<ColumnSpec> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Statement.ColumnDefinition definition : definitions) {
            if (!names.add(Names.key(definition.name()))) {
                throw TableColumns.twice(definition.name()).at(definition.position());
            }
            Type type = type(definition.type(), definition.position());
            columns.add(column(definition.name(), type, definition.notNull(), definition.defaultValue(), table));
        }
        return columns;
    }

    Type type(TypeName name, SqlPosition at) {
        return context.budget()
                .nested(0, at, () -> TypeNames.resolve(name, context.catalog().types()));
    }

    /** A default that is the same at any time is kept as a value. In memory only one with a parameter is, so that DESCRIBE shows the rest as typed. */
    ColumnSpec column(String name, Type type, boolean notNull, @Nullable Fragment written, Place table) {
        if (written == null) {
            return new ColumnSpec(name, type, notNull, null, null);
        }
        Expr bound = ExpressionBinder.forConstants(context, "DEFAULT").bindAs(written.tree(), type);
        boolean fixed = bound.isDeterministic() && !holds(written.tree(), TableBinder::mayReadClock);
        if (fixed && (!table.isInMemory() || holds(written.tree(), Expression.Parameter.class::isInstance))) {
            Value value = Evaluators.constant(bound);
            return new ColumnSpec(name, type, notNull, value.isNull() ? null : value, null);
        }
        if (!table.isInMemory()) {
            StoredText.refuseParameters(written.text(), "This DEFAULT");
            context.catalog().macros().refuser("This DEFAULT").expression(written.tree());
        }
        return new ColumnSpec(name, type, notNull, null, written.text());
    }

    /** Binding has turned such calls into constants. */
    private static boolean mayReadClock(Expression part) {
        return part instanceof Expression.Column
                || (part instanceof Expression.Call call
                        && (call.arguments().isEmpty()
                                || call.name().equals("age")
                                || call.name().equals("ago")));
    }

    private static boolean holds(Expression expression, Predicate<Expression> test) {
        return test.test(expression) || expression.children().stream().anyMatch(child -> holds(child, test));
    }

    /** The new rows, with exactly the table's declared columns. */
    public Plan rows(Statement.Insert insert, StoredTable into) {
        TableColumns columns = new TableColumns(insert.table().name(), into.declared(), context);
        Plan given;
        List<Integer> places;
        if (insert.query() == null) {
            places = insert.rows().getFirst().isEmpty() ? List.of() : columns.placesOf(insert.columns());
            given = values(insert, places, columns);
        } else {
            BoundQuery query = binder.query(insert.query());
            places = columns.placesOf(
                    insert.byName() ? query.fields().stream().map(Field::name).toList() : insert.columns());
            given = query.plan();
        }
        return new Plan.Project(given, columns.symbols(), columns.newRow(places, given.outputs(), insert.position()));
    }

    /** Each value is cast straight to its column's type, so the rows need no common one. */
    private Plan values(Statement.Insert insert, List<Integer> places, TableColumns columns) {
        ExpressionBinder constants = ExpressionBinder.forLookups(context, "VALUES");
        List<List<Expr>> rows = new ArrayList<>();
        for (List<Optional<Expression>> cells : insert.rows()) {
            rows.add(columns.cells(places, cells, constants, insert.position()));
        }
        return new Plan.Values(places.stream().map(columns.symbols()::get).toList(), rows);
    }

    /** What a DELETE, UPDATE or MERGE adds, from a plan that also removes rows. It has no columns if nothing can be added. */
    public Plan rows(RowChange change, StoredTable table, TableWrite write) {
        return new RowChangeBinder(change.target(), table, write, context).bind(change);
    }

    /** All rows of a table, whose first columns are those of the write. */
    public static Plan rows(Table from, TableWrite into) {
        Plan scan = Source.of(from).plan();
        return Plans.select(scan, scan.outputs().subList(0, into.columns().size()));
    }

    /** Rows as a write takes them: with any missing last columns as NULL, then the keys, and in its order. */
    public Plan arranged(Plan rows, TableWrite write, SqlPosition at) {
        if (rows.outputs().isEmpty()) {
            return rows;
        }
        List<Symbol> outputs = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (Field column : write.columns()) {
            int place = outputs.size();
            outputs.add(new Symbol(column.name(), column.type()));
            values.add(
                    place < rows.outputs().size()
                            ? Exprs.cast(rows.outputs().get(place), column.type(), at)
                            : Exprs.nullOf(column.type()));
        }
        Plan plan = values.equals(rows.outputs()) && write.order().isEmpty()
                ? rows
                : new Plan.Project(rows, List.copyOf(outputs), values);
        List<Symbol> columns = plan.outputs();
        Map<Symbol, Expr> computed = new LinkedHashMap<>();
        for (TableWrite.Key key : write.keys()) {
            Symbol column = columns.get(key.column());
            Expr value = key.function() == null ? column : Exprs.call(key.function(), List.of(column), null);
            computed.put(new Symbol("key", value.type()), value);
        }
        List<Symbol> wanted =
                Stream.concat(columns.stream(), computed.keySet().stream()).toList();
        List<Plan.SortKey> order = new ArrayList<>();
        for (SortTerm term : write.order()) {
            Expr value = sortKey(Embedded.expression(term.sql(), at), columns);
            Symbol key = value instanceof Symbol column ? column : new Symbol("order", value.type());
            if (!key.equals(value)) {
                computed.put(key, value);
            }
            order.add(new Plan.SortKey(key, term.descending(), term.nullsFirst()));
        }
        plan = computed.isEmpty() ? plan : Plans.extend(plan, computed);
        return order.isEmpty() ? plan : Plans.select(new Plan.Sort(plan, order), wanted);
    }

    /** Of two columns of one name, the first is meant. */
    Expr sortKey(Expression key, List<Symbol> columns) {
        Set<String> names = new HashSet<>();
        Scope scope = new Scope(
                columns.stream()
                        .filter(column -> names.add(Names.key(column.name())))
                        .map(column -> Binding.of(column.name(), column))
                        .toList(),
                null);
        RowClause clause = new RowClause(context, scope, "SORTED BY");
        Expr value = new ExpressionBinder(context, clause).bind(key).expr();
        if (clause.subqueries().isIn(value)) {
            throw SluiceException.unsupported("A subquery in SORTED BY").at(key.position());
        }
        return value;
    }

    public AlterBinder alter(Relation.Named name, Place place, StoredTable table) {
        return new AlterBinder(this, name, place, table, context);
    }
}
