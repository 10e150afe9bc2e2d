package dev.sluice.sql;

import dev.sluice.sql.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints a tree the way DuckDB does, which is how a result column without an alias gets its name. */
public final class SqlText {
    /** A CASE repeats its subject in every branch, so nested ones could otherwise have names of exponential length. */
    private static final int MAX_CASE_CHARS = 10_000;

    private SqlText() {}

    public static String of(Expression expression) {
        return switch (expression) {
            case Literal literal -> literal(literal);
            case Expression.Column column ->
                column.isNumbered() ? column.name() : join(column.parts(), Names::quoted, ".");
            case Expression.Parameter parameter -> "$" + parameter.name();
            case Expression.Star star -> star(star);
            case Expression.Operator operator -> operator(operator.symbol(), operator.children());
            case Expression.Special special -> special(special.kind(), special.children());
            case Expression.Named named -> Names.quoted(named.name()) + " := " + of(named.value());
            case Expression.Lambda lambda -> lambda(lambda.parameters(), of(lambda.body()));
            case Expression.Cast cast ->
                (cast.tryCast() ? "TRY_CAST(" : "CAST(") + of(cast.operand()) + " AS " + cast.type() + ")";
            case Expression.GroupingSets grouping ->
                "GROUPING SETS ("
                        + join(
                                grouping.sets(),
                                set -> "("
                                        + list(set.stream()
                                                .mapToObj(grouping.children()::get)
                                                .toList()) + ")",
                                ",")
                        + ")";
            case Expression.Call call
            when call.name().equals(Expression.Call.GROUPING) -> call.name() + "(" + list(call.arguments()) + ")";
            case Expression.Call call ->
                head(call)
                        + orderBy(call.options().order())
                        + (call.options().ignoreNulls() ? " IGNORE NULLS)" : ")")
                        + (call.filter() == null ? "" : " FILTER (WHERE " + of(call.filter()) + ")")
                        + over(call.options().over());
            case Expression.Subquery subquery -> subquery(subquery);
        };
    }

    /** Text as a string literal. */
    public static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String star(Expression.Star star) {
        return (star.table() == null ? "*" : Names.quoted(star.table()) + ".*")
                + (star.excluded().isEmpty() ? "" : " EXCLUDE (" + join(star.excluded(), SqlText::of, ", ") + ")")
                + (star.replaced().isEmpty() ? "" : " REPLACE (" + join(star.replaced(), SqlText::item, ", ") + ")")
                + (star.renamed().isEmpty() ? "" : " RENAME (" + join(star.renamed(), SqlText::item, ", ") + ")");
    }

    private static String subquery(Expression.Subquery subquery) {
        String query = "(" + query(subquery.query()) + ")";
        List<Expression> values = subquery.children();
        return switch (subquery.kind()) {
            case VALUE -> query;
            case EXISTS -> "EXISTS" + query;
            case ANY ->
                "(" + (values.size() == 1 ? list(values) : "\"row\"(" + list(values) + ")") + " "
                        + subquery.operator().replace("<>", "!=") + " ANY" + query + ")";
        };
    }

    private static String literal(Literal literal) {
        return switch (literal.kind()) {
            case NULL -> "NULL";
            case BOOLEAN, NUMBER -> literal.text();
            case STRING -> string(literal.text());
            case BLOB -> "X" + string(literal.text());
        };
    }

    private static String operator(String symbol, List<Expression> operands) {
        if (operands.size() == 1) {
            return "(" + symbol + "(" + of(operands.getFirst()) + "))";
        }
        return "(" + of(operands.get(0)) + " " + (symbol.equals("<>") ? "!=" : symbol) + " " + of(operands.get(1))
                + ")";
    }

    private static String special(Expression.Special.Kind kind, List<Expression> children) {
        return switch (kind) {
            case AND, OR -> "(" + join(children, SqlText::of, " " + kind + " ") + ")";
            case NOT -> "(NOT " + list(children) + ")";
            case IS_NULL -> "(" + list(children) + " IS NULL)";
            case IS_NOT_NULL -> "(" + list(children) + " IS NOT NULL)";
            case BETWEEN ->
                "(" + of(children.get(0)) + " BETWEEN " + of(children.get(1)) + " AND " + of(children.get(2)) + ")";
            case IN -> "(" + of(children.getFirst()) + " IN (" + list(children.subList(1, children.size())) + "))";
            case COALESCE, COLUMNS, UNPACK -> kind + "(" + list(children) + ")";
            case COLLATE -> of(children.getFirst()) + " COLLATE " + ((Literal) children.getLast()).text();
            case PERCENT -> "(" + list(children) + ") %";
            case LIST -> "list_value(" + list(children) + ")";
            case ARRAY -> "(ARRAY[" + list(children) + "])";
            case COMPREHENSION -> comprehension(children);
            case SUBSCRIPT -> of(children.get(0)) + "[" + of(children.get(1)) + "]";
            case SLICE ->
                of(children.get(0)) + "[" + bound(children.get(1), "") + ":"
                        + (children.size() == 3
                                ? bound(children.get(2), "")
                                : bound(children.get(2), "-") + ":" + of(children.get(3)))
                        + "]";
            case FIELD -> "(" + of(children.get(0)) + ")." + Names.quoted(((Literal) children.get(1)).text());
            case ANY_ELEMENT -> anyElement((Expression.Operator) children.getFirst());
            case RECEIVER -> list(children);
            case TRY -> "TRY(" + list(children) + ")";
            case CASE -> caseOf(null, children);
            case SIMPLE_CASE -> caseOf(of(children.getFirst()), children.subList(1, children.size()));
        };
    }

    /** A call up to the end of its arguments. */
    private static String head(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        boolean countsRows = call.options().over() != null && call.name().equals("count_star");
        String name = Names.quoted(countsRows ? "count" : call.name()) + (call.distinct() ? "(DISTINCT " : "(");
        return !arguments.isEmpty()
                        && arguments.getFirst() instanceof Expression.Special first
                        && first.kind() == Expression.Special.Kind.RECEIVER
                ? of(first) + "." + name + list(arguments.subList(1, arguments.size()))
                : name + list(arguments);
    }

    private static String lambda(List<String> parameters, String body) {
        return "(lambda " + join(parameters, Names::quoted, ", ") + ": " + body + ")";
    }

    private static String comprehension(List<Expression> parts) {
        Expression.Lambda test = (Expression.Lambda) parts.get(1);
        String both = "struct_pack(\"filter\" := " + of(test.body()) + ", result := "
                + list(parts.get(2).children()) + ")";
        return "list_apply(list_filter(list_apply(" + of(parts.get(0)) + ", " + lambda(test.parameters(), both)
                + "), (lambda elem: struct_extract(elem, 'filter'))), (lambda elem: struct_extract(elem, 'result')))";
    }

    private static String bound(Expression bound, String ifOpen) {
        String text = of(bound);
        return text.equals("list_value()") ? ifOpen : text;
    }

    private static String anyElement(Expression.Operator comparison) {
        return "(" + of(comparison.children().get(0)) + " "
                + comparison.symbol().replace("<>", "!=") + " ANY(SELECT unnest("
                + of(comparison.children().get(1)) + ")))";
    }

    private static String caseOf(@Nullable String subject, List<Expression> branches) {
        StringBuilder text = new StringBuilder("CASE ");
        for (int i = 0; i + 1 < branches.size(); i += 2) {
            String test = subject == null ? of(branches.get(i)) : "(" + subject + " = " + of(branches.get(i)) + ")";
            text.append(" WHEN (" + test + ") THEN (" + of(branches.get(i + 1)) + ")");
            if (text.length() > MAX_CASE_CHARS) {
                return text + " ... END";
            }
        }
        return text + " ELSE " + of(branches.getLast()) + " END";
    }

    private static String query(Query query) {
        Query.Select select = query.select();
        return (query.with().isEmpty() ? "" : "WITH " + join(query.with(), SqlText::definition, ", ") + " ")
                + (select.from() instanceof Relation.SetOperation operation ? relation(operation) : select(select))
                + clause(" QUALIFY ", select.windows().qualify())
                + orderBy(query.orderBy())
                + clause(" LIMIT ", query.limit())
                + clause(" OFFSET ", query.offset());
    }

    private static String select(Query.Select select) {
        return (select.distinct() ? "SELECT DISTINCT " : "SELECT ")
                + join(select.items(), SqlText::item, ", ")
                + (select.from() == null ? "" : " FROM " + relation(select.from()))
                + clause(" WHERE ", select.where())
                + (select.groupBy() == null ? "" : " GROUP BY " + list(select.groupBy()))
                + clause(" HAVING ", select.having());
    }

    private static String definition(Query.Definition definition) {
        return Names.quoted(definition.name()) + names(definition.columns())
                + switch (definition.materialization()) {
                    case DEFAULT -> " AS (";
                    case ALWAYS -> " AS MATERIALIZED (";
                    case NEVER -> " AS NOT MATERIALIZED (";
                }
                + query(definition.query())
                + ")";
    }

    private static String item(Query.Item item) {
        return of(item.expression()) + (item.alias() == null ? "" : " AS " + Names.quoted(item.alias()));
    }

    private static String orderBy(List<Query.Order> keys) {
        return keys.isEmpty() ? "" : " ORDER BY " + join(keys, SqlText::order, ", ");
    }

    private static String over(@Nullable Window window) {
        if (window == null) {
            return "";
        }
        Window.Extent extent = window.extent();
        String text = (window.base() == null ? "" : Names.quoted(window.base()))
                + (window.partition().isEmpty() ? "" : " PARTITION BY " + list(window.partition()))
                + orderBy(window.order())
                + (extent == null
                        ? ""
                        : " " + extent.unit() + " BETWEEN " + edge(extent.start()) + " AND " + edge(extent.end())
                                + (extent.exclusion().equals("NO OTHERS") ? "" : " EXCLUDE " + extent.exclusion()));
        return " OVER (" + text.strip() + ")";
    }

    private static String edge(Window.Edge edge) {
        if (edge.offset() != null) {
            return of(edge.offset()) + " " + edge.side();
        }
        return edge.side().equals(Window.Edge.CURRENT_ROW.side()) ? edge.side() : "UNBOUNDED " + edge.side();
    }

    private static String order(Query.Order order) {
        return of(order.expression())
                + (order.direction() == Query.Direction.DEFAULT ? "" : " " + order.direction())
                + (order.nulls() == Query.Nulls.DEFAULT ? "" : " NULLS " + order.nulls());
    }

    private static String relation(Relation relation) {
        return switch (relation) {
            case Relation.Named named -> join(named.parts(), Names::quoted, ".");
            case Relation.Function function -> {
                List<String> arguments = new ArrayList<>();
                function.arguments().forEach(argument -> arguments.add(of(argument)));
                function.options().forEach((name, value) -> arguments.add("(" + name + " = " + of(value) + ")"));
                yield Names.quoted(function.name()) + "(" + String.join(", ", arguments) + ")"
                        + (function.ordinality() ? " WITH ORDINALITY" : "");
            }
            case Relation.Recursion recursion -> relation(recursion.union());
            case Relation.Sampled sample ->
                relation(sample.relation()) + " TABLESAMPLE " + of(sample.size()) + (sample.percent() ? "%" : " ROWS");
            case Relation.SetOperation set ->
                join(
                        set.operands(),
                        operand -> "(" + query(operand) + ")",
                        " " + set.kind() + (set.all() ? " ALL" : "") + (set.byName() ? " BY NAME " : " "));
            case Relation.Pivot pivot ->
                relation(pivot.input()) + " PIVOT (" + join(pivot.using(), SqlText::item, ", ") + " FOR "
                        + join(pivot.on(), axis -> list(axis.keys()), " ") + ")";
            case Relation.Unpivot unpivot ->
                relation(unpivot.input()) + " UNPIVOT (" + names(unpivot.valueColumns()) + " FOR "
                        + Names.quoted(unpivot.nameColumn()) + ")";
            case Relation.Inspection it ->
                "(" + (it.query() == null ? "SHOW TABLES" : it.kind() + " (" + query(it.query()) + ")") + ")";
            case Relation.Derived derived -> "(" + query(derived.query()) + ")";
            case Relation.Values values ->
                "(VALUES " + join(values.rows(), row -> "(" + list(row) + ")", ", ") + ") AS valueslist";
            case Relation.Aliased aliased ->
                relation(aliased.relation()) + " AS " + Names.quoted(aliased.alias()) + names(aliased.columns());
            case Relation.Join join
            when join.on() == null && join.using().isEmpty() && join.mode() == Relation.Join.Mode.PLAIN ->
                relation(join.left()) + " , " + relation(join.right());
            case Relation.Join join ->
                "(" + relation(join.left()) + (join.mode() == Relation.Join.Mode.PLAIN ? " " : " " + join.mode() + " ")
                        + join.kind() + " JOIN "
                        + relation(join.right())
                        + (join.on() == null ? "" : " ON (" + of(join.on()) + ")")
                        + (join.using().isEmpty() ? "" : " USING " + names(join.using())) + ")";
        };
    }

    private static String clause(String keyword, @Nullable Expression expression) {
        return expression == null ? "" : keyword + of(expression);
    }

    private static String names(List<String> names) {
        return names.isEmpty() ? "" : "(" + join(names, Names::quoted, ", ") + ")";
    }

    private static String list(List<Expression> expressions) {
        return join(expressions, SqlText::of, ", ");
    }

    private static <T> String join(List<T> parts, Function<T, String> text, String separator) {
        List<String> texts = new ArrayList<>();
        for (T part : parts) {
            texts.add(text.apply(part));
        }
        return String.join(separator, texts);
    }
}
