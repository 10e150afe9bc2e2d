package dev.sluice.sql;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.sql.RowChange.Action;
import dev.sluice.sql.RowChange.Assignment;
import dev.sluice.sql.RowChange.Match;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses DELETE, TRUNCATE, UPDATE and MERGE. */
final class RowChangeParser {
    private final Tokens tokens;
    private final QueryParser queries;
    private final TableParser tables;
    private final List<Query.Definition> with;

    /** {@code with} is what stood before the statement. */
    RowChangeParser(Tokens tokens, QueryParser queries, List<Query.Definition> with) {
        this.tokens = tokens;
        this.queries = queries;
        this.with = with;
        tables = new TableParser(tokens, queries);
    }

    Statement parse() {
        Statement statement = switch (tokens.next().key()) {
            case "delete" -> delete();
            case "truncate" -> truncate();
            case "update" -> update();
            default -> merge();
        };
        tokens.refuseAny("returning");
        return statement;
    }

    private Statement delete() {
        tokens.expect("from");
        return new RowChange.Delete(
                target(), tokens.accept("using") ? queries.relations().from() : null, after("where"));
    }

    private Statement truncate() {
        tokens.accept("table");
        Relation.Named table = queries.relations().named();
        tokens.refuse("TRUNCATE CASCADE", "cascade");
        tokens.accept("restrict");
        return new RowChange.Delete(
                new RowChange.Target(with, table, table.parts().getLast()), null, null);
    }

    private Statement update() {
        RowChange.Target target = target();
        tokens.expect("set");
        return new RowChange.Update(
                target,
                assignments(),
                tokens.accept("from") ? queries.relations().from() : null,
                after("where"));
    }

    private RowChange.Target target() {
        Relation.Named table = queries.relations().named();
        boolean aliased = tokens.accept("as") || (tokens.isName() && !tokens.is("set"));
        return new RowChange.Target(
                with, table, aliased ? tokens.name() : table.parts().getLast());
    }

    private @Nullable Expression after(String keyword) {
        return tokens.accept(keyword) ? queries.expressions().expression() : null;
    }

    private List<Assignment> assignments() {
        return tokens.list(this::assignment).stream().flatMap(List::stream).toList();
    }

    private List<Assignment> assignment() {
        SqlPosition at = tokens.position();
        if (!tokens.is("(")) {
            String column = tokens.name();
            if (tokens.is(".")) {
                throw tokens.error(
                        "SET takes a column's name alone. For a field, write s = struct_update(s, f := ...)");
            }
            tokens.expect("=");
            return List.of(new Assignment(column, tables.cell(), at));
        }
        List<String> columns = tokens.bracketedList(tokens::name);
        tokens.expect("=");
        List<Optional<Expression>> values;
        if (columns.size() == 1 && !tokens.is("row", "(") && !tokens.is("(", "default")) {
            values = List.of(tables.cell());
        } else if (tokens.startsQuery(1)) {
            throw tokens.unsupported("A subquery for several columns of SET, as opposed to UPDATE ... FROM,");
        } else {
            tokens.accept("row");
            values = tokens.bracketedList(tables::cell);
        }
        if (values.size() != columns.size()) {
            throw SluiceException.usage("SET has " + values.size() + " values for " + columns.size() + " columns")
                    .at(at);
        }
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new Assignment(columns.get(i), values.get(i), at))
                .toList();
    }

    private Statement merge() {
        tokens.expect("into");
        RowChange.Target target = target();
        tokens.expect("using");
        Relation source = queries.relations().joins();
        List<String> using = tokens.accept("using") ? tokens.bracketedList(tokens::name) : List.of();
        Expression on = using.isEmpty() ? after("on") : null;
        if (using.isEmpty() && on == null) {
            throw tokens.expected("ON or USING");
        }
        List<RowChange.When> clauses = new ArrayList<>();
        Set<Match> exhausted = EnumSet.noneOf(Match.class);
        do {
            SqlPosition at = tokens.position();
            Match match = match();
            if (exhausted.contains(match)) {
                throw SluiceException.usage("No row can reach this clause, since an earlier " + match
                                + " has no condition. Put that one last")
                        .at(at);
            }
            Expression condition = after("and");
            if (condition == null) {
                exhausted.add(match);
            }
            tokens.expect("then");
            clauses.add(new RowChange.When(match, condition, action(match), at));
        } while (tokens.is("when"));
        return new RowChange.Merge(target, source, on, using, clauses);
    }

    private Match match() {
        tokens.expect("when");
        boolean negated = tokens.accept("not");
        tokens.expect("matched");
        if (!negated) {
            return Match.MATCHED;
        }
        return !tokens.accept("by", "target") && tokens.accept("by", "source")
                ? Match.NOT_MATCHED_BY_SOURCE
                : Match.NOT_MATCHED;
    }

    private Action action(Match match) {
        if (match == Match.NOT_MATCHED && (tokens.is("update") || tokens.is("delete"))) {
            throw tokens.error(match + " has no row of the target to update or delete");
        }
        if (tokens.accept("update")) {
            return !tokens.accept("set", "*") && tokens.accept("set")
                    ? new RowChange.Assign(assignments())
                    : new RowChange.TakeSource(false, tables.byName());
        }
        if (tokens.accept("insert")) {
            return insert();
        }
        if (tokens.accept("delete")) {
            return new RowChange.Remove();
        }
        if (tokens.accept("do", "nothing")) {
            return new RowChange.Skip();
        }
        if (!tokens.accept("error")) {
            throw tokens.expected("UPDATE, INSERT, DELETE, DO NOTHING or ERROR");
        }
        boolean bare = tokens.is("when") || tokens.is("returning") || tokens.is(Token.Kind.END);
        return new RowChange.Fail(bare ? null : queries.expressions().expression());
    }

    private Action insert() {
        if (tokens.accept("default", "values")) {
            return new RowChange.Add(List.of(), List.of());
        }
        if (tokens.is("(") || tokens.is("values")) {
            List<String> columns = queries.relations().columnNames();
            tokens.expect("values");
            return new RowChange.Add(columns, tokens.bracketedList(tables::cell));
        }
        boolean byName = tables.byName();
        tokens.accept("*");
        return new RowChange.TakeSource(true, byName);
    }
}
