package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.sql.Expression.Literal;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Parses one statement. */
final class StatementParser {
    private static final List<String> ROW_CHANGES = List.of("insert", "update", "delete", "merge", "truncate");

    private final Tokens tokens;
    private final QueryParser queries;
    private final OptionParser values;

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.queries = new QueryParser(tokens);
        this.values = new OptionParser(tokens, queries.expressions());
    }

    Statement parse() {
        Statement statement = statement();
        tokens.expectEnd();
        return statement;
    }

    private Statement statement() {
        if (tokens.is("with") && ROW_CHANGES.contains(tokens.keyAfterWith())) {
            tokens.next();
            return rowChange(queries.with());
        }
        if (tokens.is("(") || tokens.is("desc") || tokens.startsQuery(0)) {
            return new Statement.Select(queries.query());
        }
        return switch (tokens.peek().key()) {
            case "copy" -> copy();
            case "create" -> create();
            case "insert", "update", "delete", "merge", "truncate" -> rowChange(List.of());
            case "alter" -> new AlterParser(tokens, queries).parse();
            case "drop" -> drop();
            case "set", "reset" -> set();
            case "pragma" -> pragma();
            case "install", "load" -> extension();
            case "force" ->
                tokens.is("force", "checkpoint") ? new DatabaseParser(tokens, queries).parse() : extension();
            case "vacuum", "analyze", "analyse" -> upkeep();
            case "attach", "detach", "use", "checkpoint", "begin", "start", "commit", "end", "rollback", "abort" ->
                new DatabaseParser(tokens, queries).parse();
            case "call" -> {
                tokens.next();
                yield new Statement.Select(Query.allOf(queries.relations().function()));
            }
            case "explain" -> explain();
            case "assert" -> assertion();
            default -> {
                tokens.refuseAny("prepare", "execute", "deallocate", "export", "import", "comment", "savepoint");
                throw tokens.expected("a statement, such as SELECT, COPY, CREATE VIEW or SET");
            }
        };
    }

    private Statement rowChange(List<Query.Definition> with) {
        return tokens.is("insert")
                ? new TableParser(tokens, queries).insert(with)
                : new RowChangeParser(tokens, queries, with).parse();
    }

    private Statement upkeep() {
        tokens.next();
        tokens.acceptAny("analyze", "analyse");
        if (tokens.isName()) {
            queries.relations().named();
            queries.relations().columnNames();
        }
        return new Statement.Upkeep();
    }

    private Statement copy() {
        tokens.expect("copy");
        tokens.refuse("COPY FROM DATABASE", "from");
        if (tokens.is("(")) {
            return copyTo(queries.bracketed());
        }
        Relation.Named table = queries.relations().named();
        SqlPosition at = tokens.position();
        List<String> columns = queries.relations().columnNames();
        if (tokens.accept("from")) {
            return new Statement.CopyFrom(table, columns, path(), copyOptions());
        }
        List<Query.Item> items = columns.stream()
                .map(name -> new Query.Item(new Expression.Column(List.of(name), at), null))
                .toList();
        return copyTo(
                items.isEmpty()
                        ? Query.allOf(table)
                        : Query.of(new Query.Select(false, items, table, null, null, null, Window.Clauses.NONE), at));
    }

    private Statement copyTo(Query query) {
        tokens.expect("to");
        return new Statement.Copy(query, path(), copyOptions());
    }

    private Expression path() {
        return tokens.is(Token.Kind.QUOTED_NAME) ? values.word() : expression();
    }

    private Map<String, List<Expression>> copyOptions() {
        tokens.accept("with");
        return tokens.is("(") ? values.options() : values.unbracketedOptions();
    }

    private Expression expression() {
        return queries.expressions().expression();
    }

    private Statement create() {
        tokens.expect("create");
        boolean orReplace = tokens.accept("or", "replace");
        boolean temporary = tokens.acceptAny("temp", "temporary");
        tokens.refuse("CREATE PERSISTENT SECRET", "persistent");
        refuseOtherObjects("CREATE");

        String kind = tokens.peek().key();
        if (!tokens.acceptAny("table", "view", "macro", "function", "schema", "type", "secret")) {
            throw tokens.expected("TABLE, VIEW, MACRO, SCHEMA, TYPE or SECRET");
        }
        boolean ifNotExists = tokens.accept("if", "not", "exists");
        if (orReplace && ifNotExists) {
            throw tokens.error("OR REPLACE and IF NOT EXISTS exclude each other");
        }
        if (kind.equals("schema")) {
            return new Statement.CreateSchema(queries.relations().named().parts(), orReplace, ifNotExists);
        }
        if (kind.equals("type")) {
            return createType(orReplace, ifNotExists);
        }
        Statement.Creation creation = new Statement.Creation(orReplace, temporary, ifNotExists);
        if (kind.equals("table")) {
            return new TableParser(tokens, queries).create(creation);
        }
        if (kind.equals("macro") || kind.equals("function")) {
            return new Statement.CreateMacro(new MacroParser(tokens, queries).macro(), orReplace, ifNotExists);
        }
        if (kind.equals("secret")) {
            String name = tokens.is("(") ? "" : tokens.name();
            return new Statement.CreateSecret(name, orReplace, ifNotExists, values.options());
        }
        Relation.Named view = queries.relations().named();
        List<String> columns = queries.relations().columnNames();
        tokens.expect("as");
        Token first = tokens.peek();
        return new Statement.CreateView(view, creation, columns, queries.query(), tokens.textFrom(first));
    }

    private Statement createType(boolean orReplace, boolean ifNotExists) {
        String name = tokens.name();
        tokens.expect("as");
        return tokens.is("enum", "(") && tokens.startsQuery(2) && tokens.accept("enum")
                ? new Statement.CreateType(
                        name, TypeName.of(TypeName.ENUM), queries.bracketed(), orReplace, ifNotExists)
                : new Statement.CreateType(name, TypeParser.type(tokens), null, orReplace, ifNotExists);
    }

    private Statement drop() {
        tokens.expect("drop");
        refuseOtherObjects("DROP");
        tokens.refuse("DROP SECRET", "secret");
        if (tokens.accept("schema")) {
            boolean ifExists = tokens.accept("if", "exists");
            List<String> name = queries.relations().named().parts();
            return new Statement.DropSchema(name, ifExists, !tokens.accept("restrict") && tokens.accept("cascade"));
        }
        boolean type = tokens.accept("type");
        boolean macro = !type && tokens.acceptAny("macro", "function");
        boolean table = !type && tokens.accept("table");
        if (!type && !macro && !table && !tokens.accept("view")) {
            throw tokens.expected("TABLE, VIEW, MACRO, TYPE or SCHEMA");
        }
        boolean ifExists = tokens.accept("if", "exists");
        Statement drop;
        if (type || macro) {
            String name = queries.relations().functionName();
            drop = type ? new Statement.DropType(name, ifExists) : new Statement.DropMacro(name, table, ifExists);
        } else {
            Relation.Named name = queries.relations().named();
            drop = table ? new Statement.DropTable(name, ifExists) : new Statement.DropView(name, ifExists);
        }
        // Nothing depends on a table or a view, since views are bound at each use.
        tokens.acceptAny("cascade", "restrict");
        return drop;
    }

    private void refuseOtherObjects(String verb) {
        String object = tokens.peek().key();
        if (List.of("sequence", "index", "unique", "recursive").contains(object)) {
            throw tokens.unsupported(verb + " " + object.toUpperCase(Locale.ROOT));
        }
    }

    private Statement set() {
        boolean reset = tokens.next().key().equals("reset");
        if (tokens.accept("variable")) {
            return variable(reset);
        }
        tokens.acceptAny("global", "session");
        boolean timeZone = tokens.accept("time", "zone");
        String name = timeZone ? "timezone" : Names.key(tokens.name());
        if (!reset && !timeZone && !tokens.acceptAny("=", "to")) {
            throw tokens.expected("\"=\" or TO");
        }
        boolean initial = reset || tokens.accept("default") || (timeZone && tokens.accept("local"));
        return new Statement.Setting(name, initial ? null : values.value());
    }

    private Statement variable(boolean reset) {
        String name = tokens.label();
        if (!reset && !tokens.acceptAny("=", "to")) {
            throw tokens.expected("\"=\" or TO");
        }
        if (reset || tokens.accept("default")) {
            return new Statement.Variable(name, null);
        }
        return new Statement.Variable(
                name, Names.isCallWithoutBrackets(tokens.peek().key()) ? expression() : values.value());
    }

    private Statement pragma() {
        tokens.expect("pragma");
        SqlPosition at = tokens.position();
        String name = Names.key(tokens.name());
        if (tokens.is(Token.Kind.END)) {
            // PRAGMA enable_x and PRAGMA disable_x are the two values of the setting enable_x.
            boolean enable = !name.startsWith("disable_");
            String setting = enable ? name : "enable_" + name.substring("disable_".length());
            return new Statement.Setting(setting, new Literal(Literal.Kind.BOOLEAN, String.valueOf(enable), at));
        }
        if (!tokens.is("(")) {
            tokens.expect("=");
        }
        return new Statement.Setting(name, values.value());
    }

    private Statement extension() {
        tokens.accept("force");
        if (!tokens.acceptAny("install", "load")) {
            throw tokens.expected("INSTALL");
        }
        String name = Names.key(tokens.label());
        tokens.refuse("INSTALL FROM a repository", "from");
        return new Statement.Extension(name);
    }

    private Statement explain() {
        tokens.expect("explain");
        boolean analyze = tokens.acceptAny("analyze", "analyse") || tokens.accept("(", "analyze", ")");
        tokens.refuse("EXPLAIN with options", "(", "analyze");
        tokens.refuse("EXPLAIN with a FORMAT", "(", "format");
        SqlPosition at = tokens.position();
        Statement statement = tokens.is("explain") ? null : statement();
        if (statement instanceof Statement.Select
                || statement instanceof Statement.Copy
                || (statement != null && statement.changesDatabase())) {
            return new Statement.Explain(statement, analyze);
        }
        throw SluiceException.usage("EXPLAIN takes a query, COPY, or a statement that changes a table, view or schema")
                .at(at);
    }

    private Statement assertion() {
        tokens.expect("assert");
        SqlPosition at = tokens.position();
        Expression condition = new Expression.Cast(expression(), TypeName.of("BOOLEAN"), false, at);

        String message = tokens.accept("as") ? tokens.label() : null;
        return new Statement.Assert(Query.selecting(List.of(new Query.Item(condition, "holds")), null, at), message);
    }
}
