package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.Catalog;
import dev.sluice.bind.Databases;
import dev.sluice.bind.Place;
import dev.sluice.error.SluiceException;
import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.StoredView;
import dev.sluice.sql.Alter;
import dev.sluice.sql.Relation;
import dev.sluice.sql.RowChange;
import dev.sluice.sql.Statement;
import dev.sluice.table.MemoryDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;

/** The statements that change a schema, a table or a view: which database each is for, and whether it is to run. */
final class Changes {
    private final Catalog catalog;
    private final Databases databases;
    private final Binder binder;
    private final Queries queries;
    private final Transactions transactions;
    private final Map<String, String> parameters;

    Changes(
            Catalog catalog,
            Binder binder,
            Queries queries,
            Transactions transactions,
            Map<String, String> parameters) {
        this.catalog = catalog;
        this.binder = binder;
        this.queries = queries;
        this.transactions = transactions;
        this.parameters = parameters;
        databases = catalog.databases();
    }

    /** What a statement does, to which database, and how EXPLAIN says that if it has no plan. It gives the rows changed. */
    private record Change(Database database, String title, LongSupplier work) {}

    Outcome run(Statement statement) {
        Change change = changeOf(statement, new TableWrites(catalog, binder, queries, null));
        long rows = 0;
        if (change.database.takesChange()) {
            transactions.beforeChange(change.database);
            rows = change.work.getAsLong();
        }
        boolean onlySession = change.database instanceof MemoryDatabase
                && (statement instanceof Statement.CreateView
                        || statement instanceof Statement.DropView
                        || statement instanceof Statement.CreateSchema
                        || statement instanceof Statement.DropSchema);
        return queries.outcome(onlySession ? Outcome.Kind.SESSION : Outcome.Kind.TABLE, rows);
    }

    /** A plan may need a table that the statement creates, so its definitions are made and then taken back. */
    List<String> explain(Statement statement) {
        List<String> lines = new ArrayList<>();
        Change change = changeOf(statement, new TableWrites(catalog, binder, queries, lines));
        transactions.beforeChange(change.database);
        var _ = change.work.getAsLong();
        transactions.undoStatement();
        return lines.isEmpty() ? List.of(change.title) : lines;
    }

    private Change changeOf(Statement statement, TableWrites writes) {
        if (statement instanceof Statement.Insert it) {
            return at(it.table(), "Insert into", place -> writes.insert(it, place));
        }
        if (statement instanceof Statement.CopyFrom it) {
            return at(it.table(), "Insert into", place -> writes.copy(it, place));
        }
        if (statement instanceof RowChange it) {
            return at(it.target().table(), "Change", place -> writes.change(it, place));
        }
        TableDefinitions tables = new TableDefinitions(catalog, binder, queries, writes);
        if (statement instanceof Statement.CreateTable it) {
            Place place = databases.placeFor(it.table().parts(), it.creation().temporary());
            return new Change(place.database(), "Create table " + it.table().name(), () -> tables.create(it, place));
        }
        if (statement instanceof Statement.CreateView it) {
            Place place = databases.placeFor(it.view().parts(), it.creation().temporary());
            return define(place.database(), "Create view " + it.view().name(), () -> createView(it, place));
        }
        if (statement instanceof Alter it) {
            Place place = databases.locate(it.table().parts());
            return define(place.database(), "Alter " + it.table().name(), () -> tables.alter(it, place));
        }
        if (statement instanceof Statement.DropTable it) {
            Place place = databases.locate(it.table().parts());
            return define(place.database(), "Drop table " + it.table().name(), () -> tables.drop(it, place));
        }
        if (statement instanceof Statement.DropView it) {
            Place place = databases.locate(it.view().parts());
            return define(place.database(), "Drop view " + it.view().name(), () -> dropView(it, place));
        }
        if (statement instanceof Statement.CreateSchema it) {
            Databases.Schema schema = databases.schema(it.name());
            return define(schema.database(), "Create schema " + schema.name(), () -> createSchema(it, schema));
        }
        Statement.DropSchema it = (Statement.DropSchema) statement;
        Databases.Schema schema = databases.schema(it.name());
        return define(
                schema.database(),
                "Drop schema " + schema.name(),
                () -> dropSchema(schema, it.ifExists(), it.cascade()));
    }

    private Change at(Relation.Named table, String verb, ToLongFunction<Place> work) {
        Place place = databases.locate(table.parts());
        return new Change(place.database(), verb + " " + table.name(), () -> work.applyAsLong(place));
    }

    private static Change define(Database database, String title, Runnable work) {
        return new Change(database, title, () -> {
            work.run();
            return 0;
        });
    }

    private void createView(Statement.CreateView create, Place written) {
        Place place = Databases.inExistingSchema(written);
        boolean exists = place.hasView();
        if (create.creation().ifNotExists() && (exists || place.hasTable())) {
            return;
        }
        checkNoTable(create.view(), place);
        if (exists && !create.creation().orReplace()) {
            throw SluiceException.usage(
                    "The view \"" + create.view().name() + "\" exists already. Use CREATE OR REPLACE VIEW");
        }
        binder.checkView(create, place);
        StoredView view = catalog.views().store(create, place, parameters);
        if (!place.isInMemory()) {
            catalog.macros().refuser("A view of " + place.database().name()).query(create.query());
            // Runs of one job side by side would all conflict over a view that none of them changes.
            if (place.database().views().contains(place.name())
                    && place.database().view(place.name(), null).equals(Optional.of(view))) {
                return;
            }
        }
        if (exists) {
            place.database().dropView(place.name());
        }
        place.database().createView(place.name(), view);
    }

    private void dropView(Statement.DropView drop, Place place) {
        checkNoTable(drop.view(), place);
        if (place.hasView()) {
            place.database().dropView(place.name());
        } else if (!drop.ifExists()) {
            throw SluiceException.usage(
                    "There is no view \"" + drop.view().name() + "\". DROP VIEW IF EXISTS allows that");
        }
    }

    static void checkNoTable(Relation.Named name, Place place) {
        if (place.hasTable()) {
            throw SluiceException.usage("\"" + name.name() + "\" is a table, not a view. DROP TABLE frees the name");
        }
    }

    private static void createSchema(Statement.CreateSchema create, Databases.Schema schema) {
        if (create.orReplace()) {
            dropSchema(schema, true, false);
        }
        if (!schema.exists()) {
            schema.database().createSchema(schema.name());
        } else if (!create.ifNotExists()) {
            throw SluiceException.usage(
                    "The schema \"" + schema.name() + "\" exists already. CREATE SCHEMA IF NOT EXISTS allows that");
        }
    }

    private static void dropSchema(Databases.Schema schema, boolean ifExists, boolean cascade) {
        if (schema.name().equalsIgnoreCase(MemoryDatabase.MAIN)) {
            throw SluiceException.usage("The schema main cannot be dropped");
        }
        if (!schema.exists()) {
            if (ifExists) {
                return;
            }
            throw SluiceException.usage(
                    "There is no schema \"" + schema.name() + "\". DROP SCHEMA IF EXISTS allows that");
        }
        List<ObjectName> tables = schema.tables();
        List<ObjectName> views = schema.views();
        if (!cascade && !(tables.isEmpty() && views.isEmpty())) {
            throw SluiceException.usage("The schema still holds " + (tables.isEmpty() ? views : tables).getFirst()
                    + ". DROP SCHEMA ... CASCADE drops that too");
        }
        views.forEach(schema.database()::dropView);
        tables.forEach(schema.database()::dropTable);
        schema.database().dropSchema(schema.name());
    }
}
