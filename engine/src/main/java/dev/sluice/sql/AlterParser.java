package dev.sluice.sql;

import java.util.ArrayList;
import java.util.List;

/** Parses ALTER TABLE and ALTER VIEW. */
final class AlterParser {
    private final Tokens tokens;
    private final QueryParser queries;
    private final TableParser tables;

    AlterParser(Tokens tokens, QueryParser queries) {
        this.tokens = tokens;
        this.queries = queries;
        tables = new TableParser(tokens, queries);
    }

    Statement parse() {
        tokens.expect("alter");
        boolean view = tokens.accept("view");
        if (!view && !tokens.accept("table")) {
            throw tokens.unsupported("ALTER of anything but a TABLE or a VIEW");
        }
        boolean ifExists = tokens.accept("if", "exists");
        Relation.Named table = queries.relations().named();
        if (view && !tokens.is("rename", "to")) {
            throw tokens.expected("RENAME TO");
        }
        Alter.Action action = action();
        if (tokens.is(",")) {
            throw tokens.error("ALTER TABLE makes one change. Write a statement for each");
        }
        return new Alter(table, view, ifExists, action);
    }

    private Alter.Action action() {
        if (tokens.accept("rename", "to")) {
            return new Alter.Rename(tokens.name());
        }
        if (tokens.accept("reset", "partitioned", "by")) {
            return new Alter.SetPartitioning(List.of());
        }
        if (tokens.accept("reset", "sorted", "by")) {
            return new Alter.SetSortOrder(List.of());
        }
        tokens.refuse("RESET of a table's options", "reset", "(");
        if (tokens.acceptAny("set", "reset")) {
            if (tokens.is("(")) {
                return tables.options();
            }
            return requireLayout();
        }
        String verb = tokens.peek().key();
        if (!tokens.acceptAny("add", "drop", "rename", "alter")) {
            throw tokens.expected("ADD, DROP, RENAME, ALTER, SET or RESET");
        }
        tables.refuseConstraints();
        tokens.accept("column");
        return switch (verb) {
            case "add" -> add();
            case "drop" -> drop();
            case "rename" -> rename();
            default -> alterColumn(tokens.name());
        };
    }

    private Alter.Action requireLayout() {
        Alter.Action layout = tables.layout();
        if (layout == null) {
            throw tokens.expected("PARTITIONED BY or SORTED BY");
        }
        return layout;
    }

    private Alter.Action add() {
        boolean ifNotExists = tokens.accept("if", "not", "exists");
        List<String> path = new ArrayList<>();
        while (tokens.peek(1).key().equals(".")) {
            path.add(tokens.name());
            tokens.next();
        }
        return new Alter.AddColumn(path, tables.column(), ifNotExists);
    }

    private Alter.Action drop() {
        boolean ifExists = tokens.accept("if", "exists");
        List<String> path = path();
        tokens.acceptAny("cascade", "restrict");
        return new Alter.DropColumn(path, ifExists);
    }

    private Alter.Action rename() {
        List<String> path = path();
        tokens.expect("to");
        return new Alter.RenameColumn(path, tokens.name());
    }

    private List<String> path() {
        List<String> path = new ArrayList<>(List.of(tokens.name()));
        while (tokens.accept(".")) {
            path.add(tokens.label());
        }
        return path;
    }

    private Alter.Action alterColumn(String column) {
        if (tokens.accept("set", "not", "null")) {
            return new Alter.SetNotNull(column, true);
        }
        if (tokens.accept("drop", "not", "null")) {
            return new Alter.SetNotNull(column, false);
        }
        if (tokens.accept("set", "default")) {
            return new Alter.SetDefault(column, tokens.fragment(queries.expressions()::expression));
        }
        if (tokens.accept("drop", "default")) {
            return new Alter.SetDefault(column, null);
        }
        if (!tokens.accept("type") && !tokens.accept("set", "type") && !tokens.accept("set", "data", "type")) {
            throw tokens.expected("TYPE, SET DEFAULT, DROP DEFAULT, SET NOT NULL or DROP NOT NULL");
        }
        TypeName type = TypeParser.type(tokens);
        tokens.refuseAny("collate");
        return new Alter.SetType(
                column, type, tokens.accept("using") ? queries.expressions().expression() : null);
    }
}
