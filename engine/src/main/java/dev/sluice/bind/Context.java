package dev.sluice.bind;

import dev.sluice.sql.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a part of a statement can see, other than columns.
 *
 * @param parameters by name in lower case
 * @param definitions the innermost common table expression in sight
 * @param viewPath the views being expanded around it, by which a cycle is found
 */
record Context(
        Catalog catalog,
        TableOpener opener,
        Budget budget,
        NamedQueries named,
        Map<String, String> parameters,
        @Nullable Visible definitions,
        List<Views.View> viewPath) {

    /** A common table expression with the context that it was written in, which holds those before it. */
    record Visible(Query.Definition definition, Context context) {}

    Context with(Query.Definition definition) {
        return new Context(catalog, opener, budget, named, parameters, new Visible(definition, this), viewPath);
    }

    Context inside(Views.View view) {
        List<Views.View> path = new ArrayList<>(viewPath);
        path.add(view);
        return new Context(catalog, opener, budget, named, view.parameters(), null, path);
    }

    /** The innermost view around it. */
    Views.@Nullable View view() {
        return viewPath.isEmpty() ? null : viewPath.getLast();
    }

    /** For binding on the side, which may happen on another thread. */
    Context withOwnBudget() {
        return new Context(catalog, opener, new Budget(), named, parameters, definitions, viewPath);
    }
}
