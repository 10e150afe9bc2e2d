package dev.sluice.statement;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.function.UnknownFunction;
import dev.sluice.spi.NotKnownYet;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Query;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.sql.Statement;
import dev.sluice.sql.Window;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Binds a script's statements ahead of their turn, in a session that is then thrown away, to find mistakes before any
 * work is done. It must never fail a script that would run, so it passes over whatever it cannot be sure of.
 */
public final class Rehearsal {
    private final StatementRunner runner;
    private final List<ScriptStatement> statements;
    private final Map<String, String> parameters;

    public Rehearsal(StatementRunner runner, List<ScriptStatement> statements, Map<String, String> parameters) {
        this.runner = runner;
        this.statements = statements;
        this.parameters = parameters;
    }

    /** {@code next} is about to be run. Those before it have been, and are repeated for their views, macros and settings. */
    public void checkFrom(int next) {
        boolean sessionIsKnown = true;
        for (int i = 0; i < statements.size(); i++) {
            Statement statement = statements.get(i).tree();
            try {
                if (statement instanceof Statement.CreateSecret) {
                    sessionIsKnown &= i < next;
                } else if ((i != next || shapesSession(statement)) && !(sessionIsKnown && binds(statement))) {
                    sessionIsKnown &= !shapesSession(statement);
                    checkFunctions(statement);
                }
            } catch (SluiceException e) {
                throw e.at(statements.get(i).position());
            }
        }
    }

    private static boolean shapesSession(Statement statement) {
        return statement instanceof Statement.Explain explain
                ? explain.analyze() && shapesSession(explain.statement())
                : !(statement instanceof Statement.Select
                        || statement instanceof Statement.Copy
                        || statement instanceof Statement.Assert
                        || statement instanceof Statement.Insert
                        || statement instanceof RowChange
                        || statement instanceof Statement.Checkpoint
                        || statement instanceof Statement.CopyFrom);
    }

    private boolean binds(Statement statement) {
        if (statement instanceof Statement.Explain) {
            return false;
        }
        try {
            runner.bindOnly(statement, parameters);
            return true;
        } catch (NotKnownYet e) {
            return false;
        } catch (SluiceException e) {
            // A check before it may be there to tell of missing data in the job's own words.
            if (e.kind() == ErrorKind.DATA || e.kind() == ErrorKind.MEMORY) {
                return false;
            }
            throw e;
        }
    }

    /** Whether a function exists does not depend on the tables. */
    private void checkFunctions(Statement statement) {
        for (Expression.Call call : new Calls().in(statement)) {
            String name = Names.key(call.name());
            if (!UnknownFunction.isKnown(name) && !isMacro(name)) {
                confirmUnknown(call);
            }
        }
    }

    private boolean isMacro(String name) {
        return statements.stream()
                .anyMatch(statement -> statement.tree() instanceof Statement.CreateMacro create
                        && Names.key(create.macro().name()).endsWith(name.substring(name.lastIndexOf('.') + 1)));
    }

    /** The binder has the last word, since it knows forms that are in no list. */
    private void confirmUnknown(Expression.Call call) {
        SqlPosition at = call.position();
        List<Expression> nulls = Collections.nCopies(
                call.arguments().size(), new Expression.Literal(Expression.Literal.Kind.NULL, "NULL", at));
        Expression bare = new Expression.Call(call.name(), nulls, false, null, Window.Options.NONE, at);
        try {
            runner.bindOnly(
                    new Statement.Select(Query.selecting(List.of(new Query.Item(bare, null)), null, at)), parameters);
        } catch (SluiceException e) {
            if (e.kind() == ErrorKind.STOPPED
                    || Objects.equals(
                            e.getMessage(), UnknownFunction.named(call.name()).getMessage())) {
                throw e;
            }
        }
    }
}
