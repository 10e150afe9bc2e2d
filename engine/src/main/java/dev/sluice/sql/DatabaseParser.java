package dev.sluice.sql;

import java.util.List;
import java.util.Map;

/** Parses the statements about whole databases: ATTACH, DETACH, USE, CHECKPOINT and those of transactions. */
final class DatabaseParser {
    private final Tokens tokens;
    private final QueryParser queries;

    DatabaseParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.queries = queries;
    }

    Statement parse() {
        tokens.accept("force");
        return switch (tokens.next().key()) {
            case "attach" -> attach();
            case "detach" -> detach();
            case "use" -> new Statement.Use(queries.relations().named().parts());
            case "checkpoint" -> new Statement.Checkpoint(tokens.is(Token.Kind.END) ? null : tokens.label());
            case "begin", "start" -> transaction(Statement.Transaction.Step.BEGIN);
            case "commit", "end" -> transaction(Statement.Transaction.Step.COMMIT);
            default -> transaction(Statement.Transaction.Step.ROLLBACK);
        };
    }

    private Statement attach() {
        boolean orReplace = tokens.accept("or", "replace");
        tokens.accept("database");
        boolean ifNotExists = tokens.accept("if", "not", "exists");
        tokens.accept("database");
        Expression path = queries.expressions().expression();
        String name = tokens.accept("as") ? tokens.label() : null;
        Map<String, List<Expression>> options =
                tokens.is("(") ? new OptionParser(tokens, queries.expressions()).options() : Map.of();
        return new Statement.Attach(path, name, orReplace, ifNotExists, options);
    }

    private Statement detach() {
        tokens.accept("database");
        boolean ifExists = tokens.accept("if", "exists");
        return new Statement.Detach(tokens.label(), ifExists);
    }

    private Statement transaction(Statement.Transaction.Step step) {
        tokens.acceptAny("transaction", "work");
        tokens.refuse("A READ ONLY transaction", "read", "only");
        tokens.refuse("ISOLATION LEVEL", "isolation");
        tokens.refuse("ROLLBACK TO a savepoint", "to");
        tokens.accept("read", "write");
        return new Statement.Transaction(step);
    }
}
