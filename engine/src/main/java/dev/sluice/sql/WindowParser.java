package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import dev.sluice.sql.Window.Edge;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses OVER, the WINDOW clause and QUALIFY, and lists of keys to order by. */
final class WindowParser {
    private final Tokens tokens;
    private final ExpressionParser expressions;

    WindowParser(Tokens tokens, ExpressionParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    /** None unless ORDER BY comes next. */
    List<Query.Order> orderBy() {
        return tokens.accept("order", "by") ? tokens.list(this::order) : List.of();
    }

    private Query.Order order() {
        SqlPosition at = tokens.position();
        return order(tokens.accept("all") ? Expression.Star.all(at) : expressions.expression());
    }

    /** Reads what may follow a key. */
    Query.Order order(Expression key) {
        Query.Direction direction = tokens.acceptAny("asc", "ascending")
                ? Query.Direction.ASC
                : tokens.acceptAny("desc", "descending") ? Query.Direction.DESC : Query.Direction.DEFAULT;
        Query.Nulls nulls = tokens.accept("nulls", "last")
                ? Query.Nulls.LAST
                : tokens.accept("nulls", "first") ? Query.Nulls.FIRST : Query.Nulls.DEFAULT;
        return new Query.Order(key, direction, nulls);
    }

    /** The clauses after HAVING. */
    Window.Clauses clauses(List<Expression> distinctOn) {
        Map<String, Window> named = new HashMap<>();
        if (tokens.accept("window")) {
            do {
                if (named.containsKey(Names.key(tokens.peek().text()))) {
                    throw tokens.error("this WINDOW clause defines the name twice");
                }
                String name = Names.key(tokens.name());
                tokens.expect("as");
                named.put(name, window());
            } while (tokens.accept(","));
        }
        return new Window.Clauses(distinctOn, named, tokens.accept("qualify") ? expressions.expression() : null);
    }

    @Nullable
    Window over() {
        if (!tokens.accept("over")) {
            return null;
        }
        SqlPosition at = tokens.position();
        return tokens.is("(") ? window() : new Window(tokens.name(), List.of(), List.of(), null, at);
    }

    private Window window() {
        SqlPosition at = tokens.position();
        tokens.expect("(");
        String base = tokens.isName() && !tokens.is("partition", "by") && !startsExtent() ? tokens.name() : null;
        List<Expression> partition =
                tokens.accept("partition", "by") ? tokens.list(expressions::expression) : List.of();
        Window window = new Window(base, partition, orderBy(), startsExtent() ? extent() : null, at);
        tokens.expect(")");
        return window;
    }

    private boolean startsExtent() {
        return tokens.is("rows") || tokens.is("range") || tokens.is("groups");
    }

    private Window.Extent extent() {
        String unit = keywords("a frame", "ROWS", "RANGE", "GROUPS");
        boolean between = tokens.accept("between");
        if (tokens.is("unbounded", "following")) {
            throw tokens.error("a frame cannot start at UNBOUNDED FOLLOWING");
        }
        Edge start = edge();
        Edge end = Edge.CURRENT_ROW;
        if (between) {
            tokens.expect("and");
            if (tokens.is("unbounded", "preceding")) {
                throw tokens.error("a frame cannot end at UNBOUNDED PRECEDING");
            }
            end = edge();
        }
        String exclusion = tokens.accept("exclude")
                ? keywords("CURRENT ROW, GROUP, TIES or NO OTHERS", "CURRENT ROW", "GROUP", "TIES", "NO OTHERS")
                : "NO OTHERS";
        return new Window.Extent(unit, start, end, exclusion);
    }

    private Edge edge() {
        if (tokens.accept("current", "row")) {
            return Edge.CURRENT_ROW;
        }
        Expression offset = tokens.accept("unbounded") ? null : expressions.expression();
        return new Edge(keywords("PRECEDING or FOLLOWING", "PRECEDING", "FOLLOWING"), offset);
    }

    private String keywords(String expected, String... choices) {
        for (String choice : choices) {
            if (tokens.accept(Names.key(choice).split(" "))) {
                return choice;
            }
        }
        throw tokens.expected(expected);
    }
}
