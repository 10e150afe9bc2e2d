package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.type.Keywords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one statement's tokens. Its errors never quote the script, since that may hold a secret: {@link
 * ErrorText} decides what may be shown.
 */
final class Tokens {
    private final String script;
    private final List<Token> tokens;
    private final @Nullable SqlPosition embeddedAt;
    private int at;
    private int depth;
    private int deepest;

    /** The last token is of kind END. */
    Tokens(String script, List<Token> tokens) {
        this(script, tokens, null);
    }

    private Tokens(String script, List<Token> tokens, @Nullable SqlPosition embeddedAt) {
        this.script = script;
        this.tokens = tokens;
        this.embeddedAt = embeddedAt;
    }

    /** For SQL that is not in the script. Errors in it point at the place that uses it. */
    static Tokens embedded(String sql, SqlPosition use) {
        return new Tokens(sql, of(sql), use);
    }

    static List<Token> of(String sql) {
        Lexer lexer = new Lexer(sql);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.getLast().kind() != Token.Kind.END);
        return tokens;
    }

    /** The script from the start of one token to the end of the last that was taken. */
    String textFrom(Token first) {
        return script.substring(first.start(), tokens.get(at - 1).end());
    }

    Fragment fragment(Supplier<Expression> expression) {
        Token first = peek();
        return new Fragment(expression.get(), textFrom(first));
    }

    /** The script with a replacement for some runs of tokens. At each token, {@code run} tells the length of one, or 0. */
    String replace(IntSupplier run, String replacement) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        while (!is(Token.Kind.END)) {
            int length = run.getAsInt();
            if (length > 0) {
                text.append(script, copied, peek().start()).append(replacement);
                copied = peek(length - 1).end();
            }
            at += Math.max(1, length);
        }
        return text.append(script, copied, script.length()).toString();
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    Token next() {
        return tokens.get(Math.min(at++, tokens.size() - 1));
    }

    SqlPosition position() {
        return embeddedAt != null ? embeddedAt : new SqlPosition(script, peek().start());
    }

    boolean is(Token.Kind kind) {
        return peek().kind() == kind;
    }

    /** Whether these keywords or symbols come next, in this order. */
    boolean is(String... keys) {
        for (int i = 0; i < keys.length; i++) {
            if (!peek(i).key().equals(keys[i])) {
                return false;
            }
        }
        return true;
    }

    boolean accept(String... keys) {
        boolean found = is(keys);
        at += found ? keys.length : 0;
        return found;
    }

    boolean acceptAny(String... choices) {
        for (String key : choices) {
            if (accept(key)) {
                return true;
            }
        }
        return false;
    }

    void expect(String key) {
        if (!accept(key)) {
            throw expected(Character.isLetter(key.charAt(0)) ? key.toUpperCase(Locale.ROOT) : '"' + key + '"');
        }
    }

    void expectEnd() {
        if (!is(Token.Kind.END)) {
            throw expected("the next clause, or a semicolon to end the statement");
        }
    }

    /** Refuses a feature by name if its keywords come next. */
    void refuse(String feature, String... keys) {
        if (is(keys)) {
            throw unsupported(feature);
        }
    }

    /** Refuses any of these keywords under its own name. */
    void refuseAny(String... keywords) {
        for (String keyword : keywords) {
            if (is(keyword)) {
                throw unsupported(keyword.toUpperCase(Locale.ROOT));
            }
        }
    }

    boolean isName() {
        return isName(0);
    }

    boolean isName(int ahead) {
        Token token = peek(ahead);
        return token.kind() == Token.Kind.QUOTED_NAME
                || (token.kind() == Token.Kind.WORD
                        && !Keywords.isReserved(token.key())
                        && !Keywords.namesOnlyFunctions(token.key()));
    }

    String name() {
        if (!isName()) {
            throw expected(is(Token.Kind.WORD) ? "a name; a keyword needs double quotes to be one" : "a name");
        }
        return next().text();
    }

    /** A name in a place where a keyword or a string will do too. */
    String label() {
        return is(Token.Kind.WORD) || is(Token.Kind.STRING) ? next().text() : name();
    }

    /** One or more elements parted by commas. A comma may also follow the last. */
    <T> List<T> list(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        do {
            elements.add(element.get());
        } while (accept(",") && !endsList());
        return elements;
    }

    <T> List<T> bracketedList(Supplier<T> element) {
        expect("(");
        List<T> elements = list(element);
        expect(")");
        return elements;
    }

    /** Whether a bracket comes next that holds several elements, and so is more than brackets around an expression. */
    boolean isTuple() {
        int open = is("(") ? 1 : 0;
        for (int ahead = 1; open > 0 && peek(ahead).kind() != Token.Kind.END; ahead++) {
            switch (peek(ahead).key()) {
                case "(", "[" -> open++;
                case ")", "]" -> open--;
                case "," -> {
                    if (open == 1) {
                        return !startsQuery(1);
                    }
                }
                default -> {}
            }
        }
        return false;
    }

    /** At a WITH, the first keyword after its queries. */
    String keyAfterWith() {
        int open = 0;
        for (int ahead = 0; peek(ahead).kind() != Token.Kind.END; ahead++) {
            String key = peek(ahead).key();
            open += key.equals("(") ? 1 : key.equals(")") ? -1 : 0;
            String next = peek(ahead + 1).key();
            if (open == 0 && key.equals(")") && !next.equals(",") && !next.equals("as")) {
                return next;
            }
        }
        return "";
    }

    boolean startsQuery(int ahead) {
        return switch (peek(ahead).key()) {
            case "select", "from", "with", "table" -> true;
            case "pivot", "unpivot", "pivot_wider", "pivot_longer", "describe", "summarize", "show" -> true;
            case "values" -> peek(ahead + 1).key().equals("(");
            default -> false;
        };
    }

    boolean endsList() {
        return endsList(0);
    }

    boolean endsList(int ahead) {
        return switch (peek(ahead).key()) {
            case ")", "]", "from", "where", "group", "having", "order", "limit", "offset", "qualify", "window" -> true;
            case "union", "except", "intersect", "using", "into", "for" -> true;
            default -> peek(ahead).kind() == Token.Kind.END;
        };
    }

    /** Parses a part that lies some levels further down in the tree. */
    <T> T nested(int levels, Supplier<T> part) {
        int deepestBeside = deepest;
        depth += levels;
        deepest = depth - 1;
        wrap();
        T result = part.get();
        depth -= levels;
        deepest = Math.max(deepest, deepestBeside);
        return result;
    }

    /** Notes that all of the current part so far moves one level down, as {@code a + b} does in {@code a + b + c}. */
    void wrap() {
        if (++deepest > Nesting.MAX_DEPTH) {
            throw Nesting.tooDeep().at(position());
        }
    }

    SluiceException expected(String what) {
        if (is(Token.Kind.ERROR)) {
            return error(peek().text());
        }
        return error("expected " + what + (is(Token.Kind.END) ? ", but the statement ends here" : ""));
    }

    SluiceException error(String problem) {
        return SluiceException.usage("Syntax error: " + problem).at(position());
    }

    SluiceException unsupported(String feature) {
        return SluiceException.unsupported(feature).at(position());
    }
}
