package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.sql.Macro;
import dev.sluice.sql.Nesting;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Binds the relations of a FROM clause. */
final class FromBinder {
    private static final Pattern UNQUOTED_FILE =
            Pattern.compile("(?i).+\\.(parquet|csv|tsv|json|jsonl|ndjson)(\\.\\w+)?");

    private FromBinder() {}

    /** {@code hints} are over the relation's columns, by the names that the query around it uses. */
    static Source.Pending prepare(Relation relation, Context context, Hints hints) {
        if (relation instanceof Relation.SetOperation operation) {
            return SetOperationBinder.prepare(operation, context, hints);
        }
        if (relation instanceof Relation.Recursion recursion) {
            return RecursionBinder.prepare(recursion, context);
        }
        if (relation instanceof Relation.Sampled sample) {
            Source.Pending whole = prepare(sample.relation(), context, hints);
            return outer -> Samples.bind(sample, whole.bind(outer), context);
        }
        Budget budget = context.budget();
        // Joins add to a plan's depth; the other relations are leaves, or count as the queries they hold.
        int levels = relation instanceof Relation.Join ? 1 : 0;
        Source.Pending pending = budget.nested(
                levels,
                relation.position(),
                () -> relation instanceof Relation.Join join
                        ? JoinBinder.prepare(join, context, hints)
                        : table(relation, context, hints));
        return outer -> budget.nested(levels, relation.position(), () -> pending.bind(outer));
    }

    private static Source.Pending table(Relation written, Context context, Hints around) {
        context.budget().countTable();
        Relation.Aliased aliased = written instanceof Relation.Aliased it ? it : null;
        Relation relation = aliased == null ? written : aliased.relation();
        String name = aliased == null ? ownName(relation, context.catalog()) : aliased.alias();
        List<String> columnNames = aliased == null ? List.of() : aliased.columns();
        List<Query.Item> items = relation instanceof Relation.Derived derived
                ? derived.query().select().items()
                : List.of();
        Hints hints = around.inside(name).renamed(columnNames, items);
        Source.Pending pending = switch (relation) {
            case Relation.Named named -> named(named, context, hints);
            case Relation.Pivot pivot -> reshaped(pivot, context, () -> PivotBinder.prepare(pivot, context));
            case Relation.Unpivot unpivot ->
                reshaped(unpivot, context, () -> UnpivotBinder.prepare(unpivot, context, hints));
            case Relation.Inspection inspection -> Inspections.prepare(inspection, context);
            case Relation.Function function ->
                function(function, columnNames.isEmpty() ? name : columnNames.getFirst(), context, hints);
            case Relation.Derived derived -> QueryBinder.prepare(derived.query(), context, hints);
            case Relation.Values values -> outer -> ValuesBinder.bind(values, context, outer);
            case Relation.Aliased _,
                    Relation.Join _,
                    Relation.Recursion _,
                    Relation.Sampled _,
                    Relation.SetOperation _ -> prepare(relation, context, hints);
        };
        return outer -> {
            Source source = pending.bind(outer).as(name, columnNames);
            checkNames(name, columnNames, source);
            context.budget().countExpressions(source.columns().size());
            return source;
        };
    }

    /** PIVOT and UNPIVOT are as deep as a query. */
    private static Source.Pending reshaped(Relation relation, Context context, Supplier<Source.Pending> prepare) {
        Source.Pending pending = context.budget().nested(Nesting.QUERY_LEVELS, relation.position(), prepare);
        return outer -> context.budget().nested(Nesting.QUERY_LEVELS, relation.position(), () -> pending.bind(outer));
    }

    static void checkNames(String table, List<String> names, Source source) {
        if (names.size() > source.columns().size()) {
            throw SluiceException.usage("\"" + table + "\" has "
                    + source.columns().size() + " columns, but " + names.size() + " names are given");
        }
    }

    private static String ownName(Relation relation, Catalog catalog) {
        if (relation instanceof Relation.Named named) {
            if (!mayBeFile(named) || isStored(named, catalog)) {
                return named.parts().getLast();
            }
            String file = named.name().substring(named.name().lastIndexOf('/') + 1);
            return file.indexOf('.') > 0 ? file.substring(0, file.indexOf('.')) : file;
        }
        if (relation instanceof Relation.Function function) {
            return function.name().substring(function.name().lastIndexOf('.') + 1);
        }
        return relation instanceof Relation.Values ? "valueslist" : "unnamed_subquery";
    }

    /** Without quotes, a name is a file's only if it ends like one. */
    private static boolean mayBeFile(Relation.Named named) {
        String name = named.name();
        return named.qualified() ? UNQUOTED_FILE.matcher(name).matches() : name.contains(".") || name.contains("/");
    }

    private static boolean isStored(Relation.Named named, Catalog catalog) {
        return catalog.databases().candidates(named.parts(), null).stream()
                .anyMatch(place -> place.hasTable() || place.hasView());
    }

    private static Source.Pending named(Relation.Named named, Context context, Hints hints) {
        String name = named.name();
        List<String> known = new ArrayList<>();
        for (Context.Visible visible = named.qualified() ? null : context.definitions();
                visible != null;
                visible = visible.context().definitions()) {
            if (visible.definition().name().equalsIgnoreCase(name)) {
                refuseMoment(named, "a WITH query");
                Context.Visible found = visible;
                Source.Pending working = context.named().workingTable(found.definition());
                if (working != null) {
                    return working;
                }
                Source.Pending pending = definition(found.definition(), found.context(), hints);
                return _ -> context.named().use(found, pending);
            }
            known.add(visible.definition().name());
        }
        Catalog catalog = context.catalog();
        Source.Pending stored = StoredRelations.prepare(named, context, hints);
        if (stored != null) {
            return stored;
        }
        if (mayBeFile(named)) {
            refuseMoment(named, "a file");
            Supplier<Table> table = context.opener()
                    .open(() -> catalog.connector().openPath(name, hints.asFilter(), catalog.resources()));
            return _ -> Source.of(table.get());
        }
        known.addAll(catalog.databases().namesLike(named.parts()));
        // It may be there now, but not at the version that was asked for.
        known.removeIf(name::equalsIgnoreCase);
        throw Unknown.name(
                "table, view or WITH query", name, named.moment() == null ? "" : " at that version or time", known);
    }

    private static void refuseMoment(Relation.Named named, String kind) {
        if (named.moment() != null) {
            throw SluiceException.usage("AT is for the tables and views of a lake, and this is " + kind);
        }
    }

    static Source.Pending view(Views.View view, Context context, Hints hints) {
        Query.Definition definition = view.definition();
        if (context.viewPath().stream()
                .anyMatch(around ->
                        around.place().key().equals(view.place().key()) && Objects.equals(around.at(), view.at()))) {
            throw SluiceException.usage("The view \"" + definition.name() + "\" is defined in terms of itself");
        }
        Source.Pending pending = definition(definition, context.inside(view), hints);
        return _ -> {
            Source source = pending.bind(null);
            checkNames(definition.name(), definition.columns(), source);
            return context.named().use(view, source);
        };
    }

    private static Source.Pending definition(Query.Definition definition, Context context, Hints hints) {
        Query query = definition.query();
        Source.Pending pending = QueryBinder.prepare(
                query,
                context,
                hints.renamed(definition.columns(), query.select().items()));
        return outer -> pending.bind(outer).as(null, definition.columns());
    }

    private static Source.Pending function(
            Relation.Function function, String loneColumn, Context context, Hints hints) {
        Macro macro = context.catalog().macros().table(function.name());
        Query query =
                macro == null ? QueryFunctions.queryOf(function, context) : MacroCall.expand(macro, function, context);
        if (query != null) {
            return QueryBinder.prepare(query, context, hints);
        }
        Source.Pending pending = TableFunctions.prepare(function, loneColumn, context, hints);
        return function.ordinality() ? outer -> TableFunctions.withOrdinality(pending.bind(outer)) : pending;
    }
}
