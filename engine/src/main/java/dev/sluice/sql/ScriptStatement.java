package dev.sluice.sql;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script: its tree, or else the error that kept it from having one. */
public final class ScriptStatement {
    private final SqlPosition position;
    private final int line;
    private final int end;
    private @Nullable Statement tree;
    private @Nullable SluiceException error;

    ScriptStatement(String script, List<Token> tokens, @Nullable ScriptStatement previous) {
        position = new SqlPosition(script, tokens.getFirst().start());
        line = previous == null ? position.line() : previous.line + position.linesSince(previous.position.offset());
        end = tokens.getLast().end();
        try {
            tree = new StatementParser(new Tokens(script, tokens)).parse();
        } catch (SluiceException e) {
            error = e;
        }
    }

    /** Where it starts. */
    public SqlPosition position() {
        return position;
    }

    /** That of its position, without counting from the top of a long script again. */
    public int line() {
        return line;
    }

    /** The offset after its semicolon, or after its last token. */
    int end() {
        return end;
    }

    boolean isWellFormed() {
        return tree != null;
    }

    /** Its tree. Throws the syntax error if it has one. */
    public Statement tree() {
        if (error != null) {
            throw error;
        }
        return requireNonNull(tree);
    }
}
