package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.error.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SQL text cut into statements, each parsed by itself, so that a syntax error in one leaves the others usable. */
public final class Script {
    private final List<ScriptStatement> statements = new ArrayList<>();
    private final Map<String, SqlPosition> parameters = new LinkedHashMap<>();

    private boolean terminated = true;

    private Script() {}

    /** Never fails: a statement keeps its syntax error until it is run or {@link #checkSyntax} is called. */
    public static Script parse(String text) {
        Script script = new Script();
        Lexer lexer = new Lexer(text);
        List<Token> tokens = new ArrayList<>();
        Token token;
        do {
            token = lexer.next();
            if (token.kind() == Token.Kind.PARAMETER) {
                script.parameters.putIfAbsent(Names.key(token.text()), new SqlPosition(text, token.start()));
            }
            if (token.kind() != Token.Kind.END && !token.key().equals(";")) {
                tokens.add(token);
            } else if (!tokens.isEmpty()) {
                script.terminated = token.kind() != Token.Kind.END;
                int last = tokens.getLast().end();
                tokens.add(
                        new Token(Token.Kind.END, "", "", last, token.kind() == Token.Kind.END ? last : token.end()));
                script.statements.add(new ScriptStatement(
                        text, tokens, script.statements.isEmpty() ? null : script.statements.getLast()));
                tokens = new ArrayList<>();
            }
        } while (token.kind() != Token.Kind.END);
        return script;
    }

    public List<ScriptStatement> statements() {
        return Collections.unmodifiableList(statements);
    }

    /** Whether its last statement, if it has any, ends in a semicolon. */
    public boolean isTerminated() {
        return terminated;
    }

    /** The names of its {@code $parameters} in lower case, in order of first use. */
    public Set<String> parameters() {
        return Collections.unmodifiableSet(parameters.keySet());
    }

    /** Throws the first syntax error, if there is one. */
    public void checkSyntax() {
        statements.forEach(ScriptStatement::tree);
    }

    /** For a script that stops at its first failure: fails if its last BEGIN has no COMMIT or ROLLBACK. */
    public void checkTransactionEnds() {
        for (ScriptStatement statement : statements.reversed()) {
            if (statement.tree() instanceof Statement.Transaction last) {
                if (last.step() == Statement.Transaction.Step.BEGIN) {
                    throw openTransaction().at(statement.position());
                }
                return;
            }
        }
    }

    public static SluiceException openTransaction() {
        return SluiceException.usage(
                "The SQL ends within a transaction, so nothing since its BEGIN is committed. Add COMMIT or ROLLBACK");
    }

    /** Fails unless values are given for exactly the parameters that the script uses and does not set as variables. */
    public void checkParameters(Collection<String> given) {
        Set<String> keys = new HashSet<>();
        for (String name : given) {
            if (!keys.add(Names.key(name))) {
                throw SluiceException.usage("The parameter " + name + " is given twice");
            }
        }
        for (ScriptStatement statement : statements) {
            if (statement.isWellFormed() && statement.tree() instanceof Statement.Variable variable) {
                keys.add(Names.key(variable.name()));
            }
        }
        parameters.forEach((name, position) -> {
            if (!keys.contains(name)) {
                throw missingParameter(name, given).at(position);
            }
        });
        for (String name : given) {
            if (!parameters.containsKey(Names.key(name))) {
                throw SluiceException.usage("The parameter " + name + " is given, but the SQL never uses $" + name
                        + ". Leave it out, or mend its name");
            }
        }
    }

    /** A value that is given under a like name and never used was meant for it. */
    private SluiceException missingParameter(String name, Collection<String> given) {
        return given.stream()
                .filter(other -> !parameters.containsKey(Names.key(other))
                        && !Suggestions.forName(other, List.of(name)).isEmpty())
                .findFirst()
                .map(other -> SluiceException.usage("The parameter $" + name + " has no value, and " + other
                        + " is given but never used. Did you mean --param " + name + "=VALUE?"))
                .orElseGet(() -> missingParameter(name));
    }

    public static SluiceException missingParameter(String name) {
        return SluiceException.usage(
                "The parameter $" + name + " has no value. Give it one: --param " + name + "=VALUE");
    }
}
