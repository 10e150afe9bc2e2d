package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.Catalog;
import dev.sluice.bind.Place;
import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.plan.Plan;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.Relation;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.Statement;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * INSERT, COPY FROM, DELETE, UPDATE and MERGE. Each tells how many rows it changed.
 *
 * @param explanation gets the plans if they are only to be shown
 */
record TableWrites(
        Catalog catalog,
        Binder binder,
        Queries queries,
        @Nullable List<String> explanation) {
    long insert(Statement.Insert insert, Place place) {
        StoredTable table = open(insert.table(), place);
        return add(binder.tables().rows(insert, table), table, insert.position());
    }

    long copy(Statement.CopyFrom copy, Place place) {
        StoredTable table = open(copy.table(), place);
        Statement.Insert insert = CopyFrom.asInsert(copy, table.declared(), binder);
        return add(binder.tables().rows(insert, table), table, insert.position());
    }

    /** The rows have the table's declared columns. */
    long add(Plan rows, StoredTable table, SqlPosition at) {
        try (TableWrite write = table.write(false, catalog.resources())) {
            return run("Insert into " + table.description(), rows, write, at);
        }
    }

    long change(RowChange change, Place place) {
        StoredTable table = open(change.target().table(), place);
        String verb = change instanceof RowChange.Delete
                ? "Delete from "
                : change instanceof RowChange.Update ? "Update " : "Merge into ";
        try (TableWrite write = table.write(true, catalog.resources())) {
            run(
                    verb + table.description(),
                    binder.tables().rows(change, table, write),
                    write,
                    change.target().table().position());
            return queries.measurements().changed().sum();
        }
    }

    private long run(String title, Plan rows, TableWrite write, SqlPosition at) {
        Plan plan = binder.tables().arranged(rows, write, at);
        if (explanation != null) {
            explanation.addAll(queries.explain(title, plan));
            return 0;
        }
        OptionalLong added = queries.write(title, plan, write);
        if (added.isPresent()) {
            write.apply();
        }
        return added.orElse(0);
    }

    StoredTable open(Relation.Named name, Place place) {
        checkNoView(name, place);
        return place.database()
                .table(place.name(), null, catalog.resources())
                .orElseThrow(() -> catalog.databases().unknownTable(name));
    }

    static void checkNoView(Relation.Named name, Place place) {
        if (place.hasView()) {
            throw SluiceException.usage("\"" + name.name() + "\" is a view, not a table. DROP VIEW frees the name");
        }
    }
}
