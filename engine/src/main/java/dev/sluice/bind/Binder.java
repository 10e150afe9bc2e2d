package dev.sluice.bind;

import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Query;
import dev.sluice.sql.Statement;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Binds the parts of one statement. */
public final class Binder implements AutoCloseable {
    private final Context context;

    /** {@code parameters} go by their names in lower case. */
    public Binder(Catalog catalog, Map<String, String> parameters) {
        context =
                new Context(catalog, new TableOpener(), new Budget(), new NamedQueries(), parameters, null, List.of());
    }

    public BoundQuery query(Query query) {
        return finish(prepare(query).bind(null), query);
    }

    /** Like {@link #query}, but repeated column names get a number, as a file needs. */
    public BoundQuery table(Query query) {
        return finish(prepare(query).bind(null).as(null, List.of()), query);
    }

    /** Like {@link #table(Query)}, with the definition's names for the first columns. */
    public BoundQuery table(Query.Definition definition) {
        Source source = prepare(definition.query()).bind(null).as(null, definition.columns());
        FromBinder.checkNames(definition.name(), definition.columns(), source);
        return finish(source, definition.query());
    }

    /** Like {@link #table(Query)}, with every ENUM as text, since no file format has one. */
    public BoundQuery file(Query query) {
        return NamedTypes.withoutEnums(table(query));
    }

    /** The members that a query gives to an ENUM. */
    List<String> members(Query query) {
        return NamedTypes.members(query(query), context.catalog().lookups());
    }

    public TableBinder tables() {
        return new TableBinder(this, context);
    }

    private Source.Pending prepare(Query query) {
        return QueryBinder.prepare(query, context, Hints.NONE);
    }

    private BoundQuery finish(Source source, Query query) {
        return context.budget().nested(0, query.position(), () -> {
            List<Field> fields = new ArrayList<>();
            source.columns()
                    .forEach(column ->
                            fields.add(new Field(column.name(), column.use().type())));
            return new BoundQuery(source.plan(), fields);
        });
    }

    /**
     * Finds the faults of a new view. Its columns are checked only if it reads no files: which of those to look at is
     * not known until a query filters the view.
     */
    public void checkView(Statement.CreateView view, Place place) {
        Source.Pending pending = FromBinder.view(Views.of(view, place, context.parameters()), context, Hints.NONE);
        context.opener().untilFirstTable(() -> pending.bind(null));
    }

    /** The value of an expression that reads no column. {@code place} names where it stands, for errors. */
    public Value constant(Expression expression, String place) {
        return ExpressionBinder.forConstants(context, place).evaluate(expression);
    }

    /** The value of SET VARIABLE, whose subqueries run now. */
    public Value variable(Expression expression) {
        return ExpressionBinder.forLookups(context, "SET VARIABLE").evaluate(expression);
    }

    /** A condition on these columns alone. {@code place} names where it stands, for errors. */
    public Expr condition(Expression expression, List<Symbol> columns, String place) {
        Scope scope = new Scope(
                columns.stream()
                        .map(column -> Binding.of(column.name(), column))
                        .toList(),
                null);
        return new ExpressionBinder(context, Clause.over(scope, place)).bindAs(expression, Type.BOOLEAN);
    }

    /** Evaluates the options of a COPY or a secret. */
    public Map<String, List<Value>> options(Map<String, List<Expression>> options) {
        ExpressionBinder binder = ExpressionBinder.forConstants(context, "an option");
        Map<String, List<Value>> values = new LinkedHashMap<>();
        options.forEach((name, written) ->
                values.put(name, written.stream().map(binder::evaluate).toList()));
        return values;
    }

    @Override
    public void close() {
        context.opener().close();
    }
}
