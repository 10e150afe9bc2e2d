package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.expression.Exprs;
import dev.sluice.expression.Plans;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Relation;
import dev.sluice.sql.TreeRewriter;
import dev.sluice.sql.TypeText;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Binds a function call in FROM. */
final class TableFunctions {
    private static final String ORDINALITY = "ordinality";

    private TableFunctions() {}

    /** The one column of {@code unnest} or a range is named after the table, unless it is given a name: that is {@code loneColumn}. */
    static Source.Pending prepare(Relation.Function function, String loneColumn, Context context, Hints hints) {
        if (function.name().equals("unnest") || Ranges.isRange(function.name())) {
            return outer -> sequence(function, loneColumn, new RowClause(context, new Scope(List.of(), outer), "FROM"));
        }
        if (JsonTables.isJsonTable(function.name())) {
            return outer -> JsonTables.bind(function, new RowClause(context, new Scope(List.of(), outer), "FROM"));
        }
        ExpressionBinder binder = ExpressionBinder.forLookups(context, "the arguments of " + function.name());
        Map<String, Value> options = new LinkedHashMap<>();
        function.options().forEach((name, value) -> options.put(name, binder.evaluate(wordsAsText(value))));
        TableCall call = new TableCall(
                function.name(),
                function.arguments().stream()
                        .map(TableFunctions::wordsAsText)
                        .map(binder::evaluate)
                        .toList(),
                options,
                text -> TypeNames.resolve(TypeText.parse(text)));
        Catalog catalog = context.catalog();
        Supplier<Optional<Table>> table = context.opener()
                .open(() -> DatabaseCalls.namesDatabase(call)
                        ? Optional.empty()
                        : catalog.connector().open(call, hints.asFilter(), catalog.resources()));
        Views.View view = context.view();
        return _ -> Source.of(table.get()
                .or(() -> catalog.calls().open(function, call, view == null ? null : view.place()))
                .orElseThrow(() -> SluiceException.unsupported("The table function " + call.function())));
    }

    /** As in DuckDB, a name among a reader's arguments is text: {@code read_csv("a.csv", types = {'day': DATE})}. */
    private static Expression wordsAsText(Expression argument) {
        return TreeRewriter.replace(argument, part -> {
            if (part instanceof Expression.Column word
                    && word.table() == null
                    && !Names.isCallWithoutBrackets(Names.key(word.name()))) {
                return Expression.Literal.text(word.name(), word.position());
            }
            return part instanceof Expression.Lambda ? part : null;
        });
    }

    /** Its arguments may use the tables before it. */
    private static Source sequence(Relation.Function function, String column, RowClause clause) {
        List<Operand> arguments = new ExpressionBinder(clause.context(), clause).bindAll(function.arguments());
        boolean isRange = Ranges.isRange(function.name());
        if (isRange && Exprs.symbols(Operand.exprs(arguments)).isEmpty()) {
            return Source.of(Ranges.table(function, arguments, column));
        }
        if (!function.options().isEmpty() || (!isRange && arguments.size() != 1)) {
            throw SluiceException.usage(
                    "In FROM, " + function.name() + " takes " + (isRange ? "no options" : "one list and no options"));
        }
        Expr list = UnnestCalls.asList(
                isRange
                        ? Forms.call(function.name(), arguments, function.position())
                        : arguments.getFirst().expr());
        if (list.type().id() != TypeId.LIST) {
            throw SluiceException.usage("In FROM, unnest takes a list, not " + list.type());
        }
        Columns columns = new Columns();
        Symbol lists = columns.add(list, "list");
        Symbol element = new Symbol(column, list.type().element());
        Plan plan = new Plan.Explode(
                columns.over(Plans.oneRow(), clause.subqueries()), List.of(lists), List.of(element), null, false);
        return new Source(plan, List.of(Binding.of(column, element)));
    }

    /** Adds a column that counts the rows from 1. */
    static Source withOrdinality(Source source) {
        Plan plan = source.plan() instanceof Plan.Explode it
                ? new Plan.Explode(it.input(), it.lists(), it.elements(), new Symbol(ORDINALITY, Type.BIGINT), false)
                : Windows.numbered(source.plan());
        List<Binding> columns = new ArrayList<>(source.columns());
        columns.add(Binding.of(ORDINALITY, plan.outputs().getLast()));
        return new Source(plan, columns);
    }
}
