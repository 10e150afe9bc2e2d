package dev.sluice.ducklake;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.commit.Changes;
import dev.sluice.ducklake.commit.LakeTransaction;
import dev.sluice.ducklake.model.Definition;
import dev.sluice.ducklake.model.Definition.Schema;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.Definition.View;
import dev.sluice.ducklake.model.Definitions;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.Uuids;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.Published;
import dev.sluice.spi.Alteration;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.Resources;
import dev.sluice.spi.RowMover;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.StoredView;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An attached lake, as the engine sees it. */
final class DuckLake implements Database {
    private static final int MAX_FOLDER_NAME = 255;

    final Attachment attachment;
    final Lake lake;
    final Transactions transactions;

    DuckLake(Attachment attachment) {
        this.attachment = attachment;
        lake = attachment.lake();
        transactions = new Transactions(attachment);
    }

    Definitions definitions() {
        return transaction().changes().definitions();
    }

    @Override
    public String name() {
        return attachment.name();
    }

    @Override
    public boolean isReadOnly() {
        return attachment.options().readOnly();
    }

    @Override
    public List<String> schemas() {
        return definitions().all(Schema.class).stream().map(Schema::name).toList();
    }

    @Override
    public List<ObjectName> tables() {
        return definitions().all(TableDefinition.class).stream()
                .map(definitions()::nameOf)
                .toList();
    }

    @Override
    public List<ObjectName> views() {
        return definitions().all(View.class).stream().map(definitions()::nameOf).toList();
    }

    @Override
    public Optional<StoredTable> table(ObjectName name, @Nullable Value at, Resources resources) {
        Lake.Version version = at == null ? transaction().base() : transactions.versionAt(at);
        Changes changes = at == null ? transaction().changes() : Changes.none(version.definitions(), "");
        return changes.definitions()
                .find(TableDefinition.class, name)
                .map(table -> new LakeTable(
                        this,
                        name() + "." + changes.definitions().nameOf(table),
                        new TableRows(lake, version, table, changes.rowsOf(table.id()))));
    }

    @Override
    public Optional<StoredView> view(ObjectName name, @Nullable Value at) {
        return (at == null ? definitions() : transactions.versionAt(at).definitions())
                .find(View.class, name)
                .map(View::query);
    }

    private void define(long id, @Nullable Definition definition) {
        preview(id);
        transaction().change(changes -> changes.defining(id, definition));
        preview(id);
    }

    /** Tells a dry run that what has this id would change. */
    void preview(long id) {
        if (attachment.isDryRun()) {
            definitions()
                    .fullName(name(), id)
                    .ifPresent(name -> attachment.preview(
                            Published.ofDefinition(name, transaction().base().id() + 1)));
        }
    }

    /** A name that could mean something else in a path is not put into one. */
    private static String folderOf(String parent, String name, String uuid) {
        return parent
                + (name.matches("[A-Za-z0-9_-]+") && name.length() <= MAX_FOLDER_NAME && !name.equals("_sluice")
                        ? name
                        : uuid)
                + "/";
    }

    static void checkText(String text) {
        if (text.indexOf(0) >= 0) {
            throw SluiceException.usage("A lake's catalog cannot hold a name, default or query with a NUL character");
        }
    }

    Schema schema(String name) {
        return definitions()
                .schema(name)
                .orElseThrow(() -> SluiceException.usage(
                        "The lake " + name() + " has no schema \"" + name + "\". CREATE SCHEMA makes one"));
    }

    @Override
    public void createSchema(String name) {
        checkText(name);
        long id = transaction().provisionalId();
        String uuid = Uuids.next();
        define(id, new Schema(id, uuid, name, folderOf(lake.header().dataPath(), name, uuid)));
    }

    @Override
    public void dropSchema(String name) {
        if (name.equalsIgnoreCase("main")) {
            throw SluiceException.usage("The schema main cannot be dropped");
        }
        define(schema(name).id(), null);
    }

    @Override
    public void createTable(ObjectName name, List<ColumnSpec> columns) {
        checkText(name.name());
        Schema schema = schema(name.schema());
        long id = transaction().provisionalId();
        String uuid = Uuids.next();
        TableDefinition empty = new TableDefinition(
                id,
                uuid,
                schema.id(),
                name.name(),
                folderOf(schema.folder(), name.name(), uuid),
                List.of(),
                1,
                Set.of(),
                Partitioning.NONE,
                List.of());
        define(id, Alterations.withNewColumns(empty, columns));
    }

    @Override
    public void dropTable(ObjectName name) {
        define(definitions().table(name).id(), null);
    }

    @Override
    public void alterTable(ObjectName name, Alteration alteration) {
        TableDefinition table = definitions().table(name);
        define(table.id(), new Alterations(table, transaction(), lake.header()).apply(alteration));
    }

    @Override
    public void createView(ObjectName name, StoredView view) {
        checkText(name.name() + view.sql());
        long id = transaction().provisionalId();
        define(id, new View(id, Uuids.next(), schema(name.schema()).id(), name.name(), view));
    }

    @Override
    public void dropView(ObjectName name) {
        definitions().find(View.class, name).ifPresent(view -> define(view.id(), null));
    }

    @Override
    public boolean isProcedure(String function) {
        return Procedures.NAMES.contains(function) || UpkeepCalls.NAMES.contains(function);
    }

    @Override
    public Optional<Table> call(TableCall call, String schema, Resources resources, RowMover mover) {
        Arguments arguments = new Arguments(call, schema);
        if (UpkeepCalls.NAMES.contains(call.function())) {
            transactions.checkWritable();
            return Optional.of(transactions.keepUp(new UpkeepCalls(this, arguments, resources, mover).prepare()));
        }
        return Procedures.NAMES.contains(call.function())
                ? Optional.of(new Procedures(this, arguments, resources).run())
                : new LakeFunctions(this, arguments).open();
    }

    LakeTransaction transaction() {
        return transactions.current();
    }

    @Override
    public boolean takesChange() {
        return transactions.takesChange();
    }

    @Override
    public Runnable savepoint() {
        return transactions.savepoint();
    }

    @Override
    public void setInTransaction(boolean inTransaction) {
        transactions.setInTransaction(inTransaction);
    }

    @Override
    public void detach() {
        transactions.detach();
    }
}
