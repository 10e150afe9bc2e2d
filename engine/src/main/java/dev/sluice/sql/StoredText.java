package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import java.util.HashSet;
import java.util.Set;

/** Edits the SQL that a database stores, token by token, so that its strings and comments stay as they were typed. */
public final class StoredText {
    private StoredText() {}

    /** A view's query with the placeholder wherever the name of a table, function or column starts with the database. */
    public static String ofView(Statement.CreateView view, String database, String placeholder) {
        Set<Integer> starts = new HashSet<>();
        int first = view.query().position().offset();
        new TreeRewriter() {
            @Override
            public Relation relation(Relation relation) {
                if (relation instanceof Relation.Named || relation instanceof Relation.Function) {
                    starts.add(relation.position().offset() - first);
                }
                return super.relation(relation);
            }

            @Override
            public Expression expression(Expression expression) {
                // In a shorter name it may be an alias.
                if (expression instanceof Expression.Column column
                        && column.parts().size() > 3) {
                    starts.add(column.position().offset() - first);
                }
                return super.expression(expression);
            }
        }.query(view.query());
        Tokens tokens = Tokens.embedded(view.text(), view.query().position());
        return tokens.replace(
                () -> isName(tokens, database)
                                && tokens.peek(1).key().equals(".")
                                && starts.contains(tokens.peek().start())
                        ? 1
                        : 0,
                placeholder);
    }

    /** The other way round. The placeholder is a word in braces. */
    public static String withDatabase(String sql, String placeholder, String database, SqlPosition use) {
        Tokens tokens = Tokens.embedded(sql, use);
        String word = Names.key(placeholder.substring(1, placeholder.length() - 1));
        return tokens.replace(() -> tokens.is("{", word, "}") ? 3 : 0, Names.quoted(database));
    }

    /** An expression with another name for one of its columns. */
    public static String withColumnRenamed(String sql, String column, String name, SqlPosition use) {
        Tokens tokens = Tokens.embedded(sql, use);
        Set<Integer> starts = new HashSet<>();
        TreeRewriter.replace(Embedded.expression(new Tokens(sql, Tokens.of(sql))), part -> {
            if (part instanceof Expression.Column) {
                starts.add(part.position().offset());
            }
            return null;
        });
        return tokens.replace(
                () -> isName(tokens, column) && starts.contains(tokens.peek().start()) ? 1 : 0, Names.quoted(name));
    }

    /** Refuses SQL with a parameter, whose value would not be stored with it. */
    public static void refuseParameters(String sql, String what) {
        for (Token token : Tokens.of(sql)) {
            if (token.kind() == Token.Kind.PARAMETER) {
                throw SluiceException.usage(what + " is stored as text and outlives this job, so it cannot use $"
                        + token.text() + ". Write the value out");
            }
        }
    }

    private static boolean isName(Tokens tokens, String name) {
        return tokens.isName() && tokens.peek().text().equalsIgnoreCase(name);
    }
}
