package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Copies a syntax tree. A subclass overrides the methods for the nodes that it replaces. */
public class TreeRewriter {
    /** Replaces each outermost part for which there is a replacement, but does not enter the queries of subqueries. */
    public static Expression replace(Expression expression, Function<Expression, @Nullable Expression> replacements) {
        return new TreeRewriter() {
            @Override
            public Expression expression(Expression part) {
                Expression replacement = replacements.apply(part);
                return replacement == null ? super.expression(part) : replacement;
            }

            @Override
            public Query query(Query query) {
                return query;
            }
        }.expression(expression);
    }

    public Expression expression(Expression expression) {
        SqlPosition at = expression.position();
        return switch (expression) {
            case Expression.Literal _, Expression.Column _, Expression.Parameter _ -> expression;
            case Expression.Star star ->
                new Expression.Star(star.table(), star.excluded(), items(star.replaced()), star.renamed(), at);
            case Expression.Operator it -> new Expression.Operator(it.symbol(), all(it.children()), at);
            case Expression.Special it -> new Expression.Special(it.kind(), all(it.children()), at);
            case Expression.Named it -> new Expression.Named(it.name(), expression(it.value()), at);
            case Expression.Lambda it -> new Expression.Lambda(it.parameters(), expression(it.body()), at);
            case Expression.Cast it -> new Expression.Cast(expression(it.operand()), it.type(), it.tryCast(), at);
            case Expression.GroupingSets it -> new Expression.GroupingSets(all(it.children()), it.sets(), at);
            case Expression.Call it ->
                new Expression.Call(
                        it.name(),
                        all(it.arguments()),
                        it.distinct(),
                        optional(it.filter()),
                        options(it.options()),
                        at);
            case Expression.Subquery it ->
                new Expression.Subquery(
                        query(it.query()), it.kind(), all(it.children()), it.operator(), byName(it.passed()), at);
        };
    }

    public Query query(Query query) {
        return new Query(
                each(query.with(), this::definition),
                select(query.select()),
                orders(query.orderBy()),
                optional(query.limit()),
                optional(query.offset()),
                query.position());
    }

    public Relation relation(Relation relation) {
        SqlPosition at = relation.position();
        return switch (relation) {
            case Relation.Named it ->
                it.moment() == null
                        ? it
                        : new Relation.Named(
                                it.parts(),
                                new Relation.Moment(
                                        it.moment().version(),
                                        expression(it.moment().value())),
                                at);
            case Relation.Function it ->
                new Relation.Function(it.name(), all(it.arguments()), byName(it.options()), it.ordinality(), at);
            case Relation.Recursion it ->
                new Relation.Recursion(it.name(), it.columns(), (Relation.SetOperation) relation(it.union()), at);
            case Relation.Sampled it ->
                new Relation.Sampled(
                        relation(it.relation()),
                        expression(it.size()),
                        it.percent(),
                        it.exact(),
                        optional(it.seed()),
                        at);
            case Relation.Pivot it ->
                new Relation.Pivot(
                        relation(it.input()),
                        each(it.on(), this::axis),
                        items(it.using()),
                        it.groupBy() == null ? null : all(it.groupBy()),
                        at);
            case Relation.Unpivot it ->
                new Relation.Unpivot(
                        relation(it.input()),
                        entries(it.entries()),
                        it.nameColumn(),
                        it.valueColumns(),
                        it.includeNulls(),
                        at);
            case Relation.Inspection it ->
                new Relation.Inspection(it.kind(), it.query() == null ? null : query(it.query()), it.within(), at);
            case Relation.Derived it -> new Relation.Derived(query(it.query()), at);
            case Relation.Values it -> new Relation.Values(each(it.rows(), this::all), at);
            case Relation.SetOperation it ->
                new Relation.SetOperation(it.kind(), it.all(), it.byName(), each(it.operands(), this::query), at);
            case Relation.Aliased it -> new Relation.Aliased(relation(it.relation()), it.alias(), it.columns(), at);
            case Relation.Join it ->
                new Relation.Join(
                        it.kind(),
                        relation(it.left()),
                        relation(it.right()),
                        optional(it.on()),
                        it.using(),
                        it.mode(),
                        at);
        };
    }

    protected final List<Expression> all(List<Expression> expressions) {
        return each(expressions, this::expression);
    }

    private Query.Definition definition(Query.Definition it) {
        return new Query.Definition(it.name(), it.columns(), it.materialization(), query(it.query()));
    }

    private Query.Select select(Query.Select select) {
        Map<String, Window> named = new HashMap<>();
        select.windows().named().forEach((name, window) -> named.put(name, window(window)));
        return new Query.Select(
                select.distinct(),
                items(select.items()),
                select.from() == null ? null : relation(select.from()),
                optional(select.where()),
                select.groupBy() == null ? null : all(select.groupBy()),
                optional(select.having()),
                new Window.Clauses(
                        all(select.windows().distinctOn()),
                        named,
                        optional(select.windows().qualify())));
    }

    private Reshaping.Axis axis(Reshaping.Axis axis) {
        return new Reshaping.Axis(
                all(axis.keys()), entries(axis.entries()), axis.query() == null ? null : query(axis.query()));
    }

    private List<Reshaping.Entry> entries(List<Reshaping.Entry> entries) {
        return each(entries, entry -> new Reshaping.Entry(all(entry.values()), entry.alias()));
    }

    private Window.Options options(Window.Options options) {
        Window over = options.over();
        return new Window.Options(orders(options.order()), options.ignoreNulls(), over == null ? null : window(over));
    }

    private Window window(Window window) {
        Window.Extent frame = window.extent();
        return new Window(
                window.base(),
                all(window.partition()),
                orders(window.order()),
                frame == null
                        ? null
                        : new Window.Extent(frame.unit(), edge(frame.start()), edge(frame.end()), frame.exclusion()),
                window.position());
    }

    private Window.Edge edge(Window.Edge edge) {
        return new Window.Edge(edge.side(), optional(edge.offset()));
    }

    private List<Query.Item> items(List<Query.Item> items) {
        return each(items, item -> new Query.Item(expression(item.expression()), item.alias()));
    }

    private List<Query.Order> orders(List<Query.Order> keys) {
        return each(keys, key -> new Query.Order(expression(key.expression()), key.direction(), key.nulls()));
    }

    private Map<String, Expression> byName(Map<String, Expression> expressions) {
        Map<String, Expression> copies = new LinkedHashMap<>();
        expressions.forEach((name, value) -> copies.put(name, expression(value)));
        return copies;
    }

    private @Nullable Expression optional(@Nullable Expression expression) {
        return expression == null ? null : expression(expression);
    }

    /** A loop, since a stream takes several times the stack for each level of the tree. */
    private static <T> List<T> each(List<T> parts, UnaryOperator<T> copy) {
        List<T> copies = new ArrayList<>(parts.size());
        for (T part : parts) {
            copies.add(copy.apply(part));
        }
        return copies;
    }
}
