package dev.sluice.statement;

import dev.sluice.bind.AlterBinder;
import dev.sluice.bind.Binder;
import dev.sluice.bind.BoundQuery;
import dev.sluice.bind.Catalog;
import dev.sluice.bind.Databases;
import dev.sluice.bind.Place;
import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.spi.Alteration;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.StoredView;
import dev.sluice.spi.TableWrite;
import dev.sluice.sql.Alter;
import dev.sluice.sql.Relation;
import dev.sluice.sql.Statement;
import dev.sluice.sql.StoredText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, ALTER TABLE and DROP TABLE. */
record TableDefinitions(Catalog catalog, Binder binder, Queries queries, TableWrites writes) {
    /** Tells how many rows it starts with. */
    long create(Statement.CreateTable create, Place written) {
        Relation.Named name = create.table();
        Place place = Databases.inExistingSchema(written);
        boolean exists = place.hasTable();
        if (create.creation().ifNotExists() && (exists || place.hasView())) {
            return 0;
        }
        TableWrites.checkNoView(name, place);
        if (exists && !create.creation().orReplace()) {
            throw SluiceException.usage(
                    "The table \"" + name.name() + "\" exists already. Use CREATE OR REPLACE TABLE");
        }
        // The query may read the table that it replaces.
        BoundQuery query = create.query() == null ? null : binder.table(create.query());
        List<ColumnSpec> columns = query == null
                ? binder.tables().declare(create.columns(), place)
                : query.fields().stream()
                        .map(field -> new ColumnSpec(field.name(), field.type(), false, null, null))
                        .toList();
        if (exists) {
            place.database().dropTable(place.name());
        }
        place.database().createTable(place.name(), columns);
        create.layout().forEach(action -> alterTable(name, place, action));
        return query == null ? 0 : writes.add(query.plan(), writes.open(name, place), name.position());
    }

    void drop(Statement.DropTable drop, Place place) {
        TableWrites.checkNoView(drop.table(), place);
        if (place.hasTable()) {
            place.database().dropTable(place.name());
        } else if (!drop.ifExists()) {
            throw SluiceException.usage(
                    "There is no table \"" + drop.table().name() + "\". DROP TABLE IF EXISTS allows that");
        }
    }

    void alter(Alter alter, Place place) {
        StoredView view = place.database().view(place.name(), null).orElse(null);
        if (view == null && !place.hasTable() && alter.ifExists()) {
            return;
        }
        if (view == null && alter.view()) {
            Changes.checkNoTable(alter.table(), place);
            throw SluiceException.usage("There is no view \"" + alter.table().name() + "\"");
        }
        if (alter.action() instanceof Alter.Rename rename) {
            Place renamed = place.beside(rename.name());
            if ((renamed.hasTable() || renamed.hasView())
                    && !rename.name().equalsIgnoreCase(place.name().name())) {
                throw SluiceException.usage("A table or view \"" + rename.name() + "\" exists already. Drop it first");
            }
            if (view != null) {
                place.database().dropView(place.name());
                place.database().createView(Databases.inExistingSchema(renamed).name(), view);
                return;
            }
        }
        alterTable(alter.table(), place, alter.action());
    }

    private void alterTable(Relation.Named name, Place place, Alter.Action action) {
        StoredTable table = writes.open(name, place);
        AlterBinder alter = binder.tables().alter(name, place, table);
        Alteration alteration = alter.bind(action);
        if (alteration == null) {
            return;
        }
        checkRows(alteration, alter, name);
        AlterBinder.Remake remake = place.isInMemory() ? alter.remake(action, alteration) : null;
        Database database = place.database();
        if (remake != null) {
            ObjectName spelt = place.asSpelt();
            database.dropTable(spelt);
            database.createTable(spelt, remake.columns());
            writes.add(remake.rows(), writes.open(name, place), name.position());
            return;
        }
        List<SortTerm> order = sortOrderAfter(alteration, table, alter, name.position());
        database.alterTable(place.name(), alteration);
        if (order != null) {
            database.alterTable(place.name(), new Alteration.SetSortOrder(order));
        }
    }

    private void checkRows(Alteration alteration, AlterBinder alter, Relation.Named table) {
        if (writes.explanation() != null) {
            return;
        }
        if (alteration instanceof Alteration.SetNotNull it
                && it.notNull()
                && queries.hasRows(alter.firstNullIn(it.column()))) {
            throw SluiceException.data("The column \"" + it.column() + "\" of the table \"" + table.name()
                    + "\" cannot become NOT NULL, since a row has NULL there. UPDATE or DELETE such rows first");
        }
        if (alteration instanceof Alteration.AddColumn it
                && it.column().notNull()
                && it.column().defaultValue() == null
                && it.column().defaultSql() == null
                && queries.hasRows(alter.firstNullIn(null))) {
            throw SluiceException.data("The new column \"" + it.column().name() + "\" is NOT NULL, but the rows of \""
                    + table.name() + "\" would have NULL there. Give it a DEFAULT");
        }
    }

    /** A table keeps its sort keys as text, which only the engine can read. Null if they stay as they are. */
    private @Nullable List<SortTerm> sortOrderAfter(
            Alteration alteration, StoredTable table, AlterBinder alter, SqlPosition at) {
        List<String> path = alteration instanceof Alteration.DropColumn drop
                ? drop.path()
                : alteration instanceof Alteration.RenameColumn rename ? rename.path() : List.of();
        if (path.isEmpty()) {
            return null;
        }
        List<SortTerm> order;
        try (TableWrite write = table.write(false, catalog.resources())) {
            order = write.order();
        }
        if (order.stream().noneMatch(term -> alter.reads(term, path))) {
            return null;
        }
        if (!(alteration instanceof Alteration.RenameColumn rename) || path.size() > 1) {
            throw SluiceException.usage("The table is sorted by \"" + path.getFirst() + "\". RESET SORTED BY first");
        }
        return order.stream()
                .map(term -> new SortTerm(
                        StoredText.withColumnRenamed(term.sql(), path.getFirst(), rename.name(), at),
                        term.descending(),
                        term.nullsFirst()))
                .toList();
    }
}
