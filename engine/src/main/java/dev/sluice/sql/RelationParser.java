package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.sql.Relation.Join;
import dev.sluice.type.Keywords;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses a FROM clause. */
final class RelationParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final QueryParser queries;

    RelationParser(Tokens tokens, ExpressionParser expressions, QueryParser queries) {
        this.tokens = tokens;
        this.expressions = expressions;
        this.queries = queries;
    }

    Relation from() {
        Relation left = joins();
        while (tokens.accept(",") && !tokens.endsList() && !tokens.is("select")) {
            tokens.wrap();
            SqlPosition at = tokens.position();
            left = new Join(Join.Kind.INNER, left, joins(), null, List.of(), Join.Mode.PLAIN, at);
        }
        return left;
    }

    Relation joins() {
        return tokens.nested(Nesting.QUERY_LEVELS, () -> {
            Relation left = aliased();
            while (startsJoin()) {
                tokens.wrap();
                left = join(left);
            }
            return left;
        });
    }

    private boolean startsJoin() {
        return switch (tokens.peek().key()) {
            case "join", "inner", "left", "right", "full", "cross", "natural" -> true;
            case "semi", "anti", "asof", "positional" -> true;
            default -> false;
        };
    }

    private Relation join(Relation left) {
        SqlPosition at = tokens.position();
        if (tokens.accept("cross", "join")) {
            return new Join(Join.Kind.INNER, left, aliased(), null, List.of(), Join.Mode.PLAIN, at);
        }
        if (tokens.accept("positional", "join")) {
            return new Join(Join.Kind.FULL, left, aliased(), null, List.of(), Join.Mode.POSITIONAL, at);
        }
        Join.Mode mode =
                tokens.accept("natural") ? Join.Mode.NATURAL : tokens.accept("asof") ? Join.Mode.ASOF : Join.Mode.PLAIN;
        Join.Kind kind = joinKind();
        Relation right = aliased();
        if (mode == Join.Mode.NATURAL) {
            return new Join(kind, left, right, null, List.of(), mode, at);
        }
        while (startsJoin()) {
            // In "a JOIN b JOIN c ON x ON y", the inner join is the right side.
            Relation inner = right;
            right = tokens.nested(Nesting.QUERY_LEVELS, () -> join(inner));
            tokens.wrap();
        }
        if (tokens.accept("using")) {
            return new Join(kind, left, right, null, tokens.bracketedList(tokens::name), mode, at);
        }
        if (!tokens.accept("on")) {
            throw tokens.expected("ON or USING");
        }
        return new Join(kind, left, right, expressions.expression(), List.of(), mode, at);
    }

    private Join.Kind joinKind() {
        Join.Kind kind = switch (tokens.peek().key()) {
            case "left" -> Join.Kind.LEFT;
            case "right" -> Join.Kind.RIGHT;
            case "full" -> Join.Kind.FULL;
            case "semi" -> Join.Kind.SEMI;
            case "anti" -> Join.Kind.ANTI;
            default -> Join.Kind.INNER;
        };
        if (!tokens.acceptAny("inner", "semi", "anti") && tokens.acceptAny("left", "right", "full")) {
            tokens.accept("outer");
        }

        tokens.expect("join");
        return kind;
    }

    private Relation aliased() {
        Relation relation;
        if (tokens.isName() && tokens.peek(1).key().equals(":")) {
            String alias = tokens.name();
            tokens.next();
            SqlPosition at = tokens.position();
            relation = withMoment(new Relation.Aliased(primary(), alias, List.of(), at));
        } else {
            relation = withMoment(withAlias(withMoment(primary())));
        }
        while (tokens.is("pivot") || tokens.is("unpivot")) {
            tokens.wrap();
            relation = withAlias(new PivotParser(tokens, queries).after(relation));
        }
        return tokens.accept("tablesample") ? new SampleParser(tokens).of(relation) : relation;
    }

    private Relation withMoment(Relation relation) {
        if (!tokens.is("at", "(")) {
            return relation;
        }
        if (relation instanceof Relation.Aliased it) {
            return new Relation.Aliased(withMoment(it.relation()), it.alias(), it.columns(), it.position());
        }
        if (!(relation instanceof Relation.Named table) || table.moment() != null) {
            throw tokens.error("AT can stand only once, after the name of a table or a view");
        }
        tokens.accept("at", "(");
        boolean version = tokens.accept("version");
        if (!version && !tokens.accept("timestamp")) {
            throw tokens.expected("VERSION or TIMESTAMP");
        }
        tokens.expect("=>");
        Relation.Moment moment = new Relation.Moment(version, expressions.expression());
        tokens.expect(")");
        return new Relation.Named(table.parts(), moment, table.position());
    }

    private Relation withAlias(Relation relation) {
        return tokens.accept("as") || tokens.isName()
                ? new Relation.Aliased(relation, tokens.label(), columnNames(), relation.position())
                : relation;
    }

    /** The names in brackets that may follow an alias. */
    List<String> columnNames() {
        return tokens.is("(") ? tokens.bracketedList(tokens::label) : List.of();
    }

    private Relation primary() {
        SqlPosition at = tokens.position();
        // Any subquery may use the tables before it, with or without the word.
        tokens.accept("lateral");

        if (tokens.is("values", "(")) {
            return values();
        }
        if (tokens.accept("(")) {
            Relation inner = bracketContent(at);
            tokens.expect(")");
            return inner;
        }
        if (tokens.is(Token.Kind.PARAMETER)) {
            throw tokens.error("a parameter cannot be a table; write read_parquet($name)");
        }
        int name = 0;
        while (tokens.isName(name) && tokens.peek(name + 1).key().equals(".")) {
            name += 2;
        }
        return tokens.peek(name + 1).key().equals("(") && (tokens.isName(name) || tokens.is("glob"))
                ? function()
                : named();
    }

    /** A bracket may open a query or a join, and after a second bracket only what follows that one tells which. */
    private Relation bracketContent(SqlPosition at) {
        if (tokens.startsQuery(0)) {
            return new Relation.Derived(queries.query(), at);
        }
        Relation inner = joins();
        return inner instanceof Relation.Derived && !tokens.is(")")
                ? new Relation.Derived(queries.finish(List.of(), Query.Select.allOf(inner), at), at)
                : inner;
    }

    Relation.Named named() {
        SqlPosition at = tokens.position();
        List<String> parts = new ArrayList<>(List.of(tokens.is(Token.Kind.STRING) ? tokens.label() : tokens.name()));
        while (tokens.accept(".")) {
            parts.add(tokens.label());
        }
        return new Relation.Named(parts, null, at);
    }

    /** In lower case. A few keywords, such as LEFT, can name a function. Macros all belong to the session. */
    String functionName() {
        if (Keywords.namesOnlyFunctions(tokens.peek().key())) {
            return tokens.next().key();
        }
        if (!tokens.accept("memory", ".") && !tokens.accept("temp", ".")) {
            tokens.accept("system", ".");
        }
        tokens.accept("main", ".");
        return Names.key(named().name());
    }

    Relation values() {
        SqlPosition at = tokens.position();
        tokens.expect("values");
        List<List<Expression>> rows = tokens.list(() -> tokens.bracketedList(expressions::expression));
        for (List<Expression> row : rows) {
            if (row.size() != rows.getFirst().size()) {
                throw SluiceException.usage("The rows of VALUES must all have the same length")
                        .at(row.getFirst().position());
            }
        }
        return new Relation.Values(rows, at);
    }

    Relation function() {
        SqlPosition at = tokens.position();
        String name = functionName();
        List<Expression> arguments = new ArrayList<>();
        Map<String, Expression> options = new LinkedHashMap<>();
        tokens.expect("(");
        while (!tokens.accept(")")) {
            String after = tokens.peek(1).key();
            if (tokens.isName() && (after.equals("=") || after.equals(":=") || after.equals("=>"))) {
                if (options.containsKey(Names.key(tokens.peek().text()))) {
                    throw tokens.error("this option is given twice");
                }
                String option = Names.key(tokens.name());
                tokens.next();
                options.put(option, expressions.expression());
            } else {
                arguments.add(expressions.expression());
            }
            if (!tokens.accept(",") && !tokens.is(")")) {
                throw tokens.expected("a comma or \")\"");
            }
        }
        return new Relation.Function(name, arguments, options, tokens.accept("with", "ordinality"), at);
    }
}
