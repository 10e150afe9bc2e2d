package dev.sluice.sql;

import dev.sluice.error.SqlPosition;
import java.util.List;

/** Parses SQL that is not in the script, such as the text given to {@code query}. Every part is said to stand at its use. */
public final class Embedded {
    private Embedded() {}

    public static Query query(String sql, SqlPosition use) {
        Tokens tokens = Tokens.embedded(sql, use);
        Query query = new QueryParser(tokens).query();
        tokens.accept(";");
        if (!tokens.is(Token.Kind.END)) {
            throw tokens.expected("the end of the one query that the text may hold");
        }
        return query;
    }

    public static Expression expression(String sql, SqlPosition use) {
        return expression(Tokens.embedded(sql, use));
    }

    static Expression expression(Tokens tokens) {
        Expression expression = new QueryParser(tokens).expressions().expression();
        if (!tokens.is(Token.Kind.END)) {
            throw tokens.expected("the end of the expression");
        }
        return expression;
    }

    /** A table's name as it would be written in FROM. Any other text is a path. */
    public static Relation.Named table(String name, SqlPosition use) {
        Tokens tokens = Tokens.embedded(name, use);
        int end = 0;
        while (tokens.isName(end) && tokens.peek(end + 1).key().equals(".")) {
            end += 2;
        }
        return tokens.isName(end) && tokens.peek(end + 1).kind() == Token.Kind.END
                ? new QueryParser(tokens).relations().named()
                : new Relation.Named(List.of(name), null, use);
    }
}
