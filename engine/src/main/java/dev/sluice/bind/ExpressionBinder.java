package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Operators;
import dev.sluice.function.Argument;
import dev.sluice.function.BuiltInMacros;
import dev.sluice.function.Casts;
import dev.sluice.function.Functions;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Expr.Form;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Macro;
import dev.sluice.sql.Names;
import dev.sluice.sql.Script;
import dev.sluice.sql.SqlText;
import dev.sluice.sql.TypeName;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Binds the expressions of one clause. */
final class ExpressionBinder {
    private final Context context;
    private final Clause clause;

    ExpressionBinder(Context context, Clause clause) {
        this.context = context;
        this.clause = clause;
    }

    /** For expressions that can read no column. {@code place} names where they stand, for errors. */
    static ExpressionBinder forConstants(Context context, String place) {
        return new ExpressionBinder(context, Clause.over(new Scope(List.of(), null), place));
    }

    /** Likewise, but a subquery is run at once and its result becomes a constant. */
    static ExpressionBinder forLookups(Context context, String place) {
        return new ExpressionBinder(
                context,
                Clause.over(
                        new Scope(List.of(), null),
                        place,
                        subquery -> new Expr.Constant(Lookup.value(subquery, context, place))));
    }

    Dialect dialect() {
        return context.catalog().dialect();
    }

    Operand bind(Expression expression) {
        return context.budget().nested(1, expression.position(), () -> bindNode(expression));
    }

    Expr bindAs(Expression expression, Type type) {
        Expr bound = bind(expression).expr();
        return context.budget().nested(0, expression.position(), () -> Exprs.cast(bound, type, expression.position()));
    }

    List<Operand> bindAll(List<Expression> expressions) {
        List<Operand> operands = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            operands.add(bind(expression));
        }
        return operands;
    }

    /** Like {@link #bindAll}, but takes named arguments too. */
    List<Operand> bindArguments(Expression.Call call) {

        List<Operand> operands = new ArrayList<>();
        for (Expression argument : Collations.applyFor(call.name(), call.arguments())) {
            if (argument instanceof Expression.Named named) {
                operands.add(bind(named.value()).named(named.name()));
            } else if (argument instanceof Expression.Column column
                    && call.name().equals("struct_pack")) {
                operands.add(bind(column).named(column.name()));
            } else {
                operands.add(bind(argument));
            }
        }
        return operands;
    }

    Type type(TypeName name) {
        return TypeNames.resolve(name, context.catalog().types());
    }

    /** The value of an expression that reads no column. */
    Value evaluate(Expression expression) {
        return Evaluators.constant(bind(expression).expr());
    }

    private Operand bindNode(Expression expression) {
        context.budget().countExpressions(1);
        SqlPosition at = expression.position();
        return switch (expression) {
            case Expression.Literal literal -> Literals.bind(literal);
            case Expression.Column column -> column(column);
            case Expression.Parameter parameter -> parameter(parameter.name());
            case Expression.Star _ ->
                throw SluiceException.usage("* cannot stand inside an expression. Write COLUMNS(*)");
            case Expression.GroupingSets _ -> throw new IllegalStateException("Grouping sets have no value");
            case Expression.Named named ->
                throw SluiceException.usage("This function has no argument named " + named.name());
            case Expression.Lambda _ ->
                throw SluiceException.usage("A lambda can only be an argument of a function such as list_transform");
            case Expression.Operator operator -> Operand.of(operator(operator));
            case Expression.Special special -> Operand.of(special(special.kind(), special.children(), at));
            case Expression.Cast cast -> Operand.of(cast(cast));
            case Expression.Call call -> callOrMacro(context.catalog().macros().inSchema(call));
            case Expression.Subquery subquery -> Operand.of(clause.subquery(subquery));
        };
    }

    private Operand callOrMacro(Expression.Call call) {
        Macro macro = context.catalog().macros().scalar(call);
        if (macro != null) {
            return context.budget()
                    .nested(1, call.position(), () -> bind(MacroCall.expand(macro, call, context, clause)));
        }
        return call.name().equals("getvariable")
                ? context.catalog().variables().get(bindAll(call.arguments()))
                : Operand.of(call(call));
    }

    static boolean isAggregate(String name) {
        return Functions.isAggregate(name)
                || OrderedCall.needsWholeGroup(name)
                || name.equals(Expression.Call.GROUPING);
    }

    private Operand column(Expression.Column column) {
        Operand found = clause.column(column);
        if (found != null) {
            return found;
        }
        List<String> parts = column.parts();
        Operand aliased =
                parts.size() == 1 ? null : clause.column(new Expression.Column(parts.subList(0, 1), column.position()));
        if (aliased != null && NestedForms.hasFields(aliased.expr().type())) {
            return Operand.of(NestedForms.fields(aliased.expr(), parts.subList(1, parts.size()), column.position()));
        }
        String name = Names.key(column.name());
        boolean isCall = (Names.isCallWithoutBrackets(name) || name.equals("user") || name.equals("session_user"))
                && column.table() == null;
        if (isCall && BuiltInMacros.definition(name) != null) {
            return bind(Expression.Call.of(name, column.position()));
        }
        Expr clock = isCall ? Clock.keyword(name, context.catalog().now()) : null;
        if (clock == null) {
            throw clause.unknown(column);
        }
        return Operand.of(clock);
    }

    private Operand parameter(String name) {
        String value = context.parameters().get(Names.key(name));
        if (value == null) {
            Operand variable = context.catalog().variables().find(name);
            if (variable == null) {
                throw Script.missingParameter(name);
            }
            return variable;
        }
        return new Operand(new Expr.Constant(Value.ofText(value)), Argument.Kind.PARAMETER);
    }

    private Expr operator(Expression.Operator operator) {
        String name = switch (operator.symbol()) {
            case Expression.Operator.DISTINCT -> Operators.DISTINCT;
            case Expression.Operator.NOT_DISTINCT -> Operators.NOT_DISTINCT;
            case "->" -> "json_extract";
            case "~~", "!~~" -> "like";
            case "/" -> dialect().integerDivision() ? "//" : "/";
            case "~~*", "!~~*" -> "ilike";
            default -> operator.symbol();
        };
        Expr call = Forms.call(
                name, bindAll(Collations.applyFor(operator.symbol(), operator.children())), operator.position());
        return operator.symbol().startsWith("!") ? Exprs.not(call) : call;
    }

    private Expr cast(Expression.Cast cast) {
        Type type = type(cast.type());
        Expr operand = bind(cast.operand()).expr();
        return cast.tryCast() && !operand.type().equals(type)
                ? Exprs.call(Casts.between(operand.type(), type, true), List.of(operand), cast.position())
                : Exprs.cast(operand, type, cast.position());
    }

    private Expr special(Expression.Special.Kind kind, List<Expression> children, SqlPosition at) {
        return switch (kind) {
            case AND -> Exprs.and(conditions(children));
            case OR -> Exprs.or(conditions(children));
            case NOT -> Exprs.not(bindAs(children.getFirst(), Type.BOOLEAN));
            case IS_NULL -> Exprs.predicate(Form.Kind.IS_NULL, Operand.exprs(bindAll(children)));
            case IS_NOT_NULL -> Exprs.not(special(Expression.Special.Kind.IS_NULL, children, at));
            case BETWEEN -> Forms.between(bindAll(Collations.apply(children)), context.budget(), at);
            case IN -> Forms.in(bindAll(Collations.apply(children)), context.budget(), at);
            case CASE -> Forms.caseOf(bindAll(children), at);
            case SIMPLE_CASE -> Forms.simpleCase(bindAll(children), context.budget(), at);
            case COLUMNS ->
                throw SluiceException.usage(
                        "COLUMNS can stand only in the select list, WHERE, ORDER BY, DISTINCT ON, USING of PIVOT and ON of UNPIVOT");
            case UNPACK ->
                throw SluiceException.usage("*COLUMNS and UNPACK can stand only among the arguments of a call");
            case COLLATE -> throw Collations.misplaced();
            case PERCENT -> throw new IllegalStateException("A percentage has no value");
            case COALESCE -> Forms.coalesce(bindAll(children), at);
            case LIST, ARRAY -> NestedForms.list(bindAll(children), at);
            case RECEIVER -> bind(children.getFirst()).expr();
            case SUBSCRIPT -> NestedForms.extract("array_extract", bindAll(children), at);
            case SLICE -> Forms.call("list_slice", bindAll(children), at);
            case FIELD ->
                NestedForms.field(
                        bind(children.getFirst()).expr(), ((Expression.Literal) children.getLast()).text(), at);
            case COMPREHENSION -> new Lambdas(context, clause).comprehension(children);
            case ANY_ELEMENT -> new Lambdas(context, clause).anyElement((Expression.Operator) children.getFirst());
            case TRY -> Try.of(bind(children.getFirst()).expr());
        };
    }

    private List<Expr> conditions(List<Expression> expressions) {
        List<Expr> conditions = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            conditions.add(bindAs(expression, Type.BOOLEAN));
        }
        return conditions;
    }

    private Expr call(Expression.Call call) {
        String name = call.name();
        if (call.options().over() != null) {
            return clause.window(call);
        }
        if (UnnestCalls.isUnnest(name)) {
            return clause.unnest(call);
        }
        if (OrderedCall.needsOver(name)) {
            throw SluiceException.usage(name + " is a window function, and needs OVER (...)");
        }
        if (isAggregate(name)) {
            return clause.aggregate(call);
        }
        if (name.equals("alias")) {
            exactly(1, name, bindArguments(call));
            Expression named = call.arguments().getFirst();
            return new Expr.Constant(
                    Value.ofText(named instanceof Expression.Column column ? column.name() : SqlText.of(named)));
        }
        Expr result = Expression.Lambda.placeIn(name) >= 0
                ? new Lambdas(context, clause).call(call)
                : scalar(name, bindArguments(call), call.position());
        if (call.distinct() || call.filter() != null || !call.options().isEmpty()) {
            throw SluiceException.usage(
                    "DISTINCT, FILTER, ORDER BY and IGNORE NULLS are for aggregates, and " + name + " is not one");
        }
        return result;
    }

    private Expr scalar(String name, List<Operand> arguments, SqlPosition at) {
        Expr clock =
                arguments.isEmpty() ? Clock.function(name, context.catalog().now()) : null;
        if (clock != null) {
            return clock;
        }
        for (Operand argument : arguments) {
            if (argument.name() != null) {
                return Forms.call(name, arguments, at);
            }
        }
        return switch (name) {
            case "if" -> Forms.caseOf(exactly(3, name, arguments), at);
            case "nullif" -> Forms.nullIf(exactly(2, name, arguments), context.budget(), at);
            case "switch" -> Forms.switchOf(arguments, context.budget(), at);
            case "current_setting" ->
                context.catalog()
                        .session()
                        .setting(arguments, context.catalog().databases().current());
            case "setseed" -> context.catalog().session().setSeed(arguments);
            case "random" -> context.catalog().session().random(arguments, at);
            case "age" ->
                Forms.call(name, Clock.ageArguments(arguments, context.catalog().now()), at);
            case "json_transform", "json_transform_strict", "from_json", "from_json_strict" ->
                JsonForms.transform(name, arguments, at);
            default -> NestedForms.call(name, arguments, dialect(), at);
        };
    }

    private static List<Operand> exactly(int count, String function, List<Operand> arguments) {
        if (arguments.size() != count) {
            throw SluiceException.usage(function + " takes " + count + " arguments, not " + arguments.size());
        }
        return arguments;
    }
}
