package dev.sluice.statement;

import dev.sluice.bind.Binder;
import dev.sluice.bind.Catalog;
import dev.sluice.bind.Databases;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.spi.AttachCall;
import dev.sluice.spi.Database;
import dev.sluice.spi.TableCall;
import dev.sluice.sql.Embedded;
import dev.sluice.sql.Expression;
import dev.sluice.sql.Names;
import dev.sluice.sql.Statement;
import dev.sluice.table.MemoryDatabase;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** ATTACH, DETACH, CHECKPOINT, and the settings that do what USE does. */
record Attachments(Catalog catalog, Binder binder, Transactions transactions) {
    private static final List<String> RESERVED_NAMES = List.of("main", "temp", "system");
    private static final String IN_MEMORY = ":memory:";

    void attach(Statement.Attach attach) {
        String name = attach.name();
        if (name != null && !makeRoom(name, attach)) {
            return;
        }
        Database database = open(evaluate(attach));
        boolean wanted = false;
        try {
            wanted = name != null || makeRoom(database.name(), attach);
        } finally {
            if (!wanted) {
                database.detach();
            }
        }
        if (wanted) {
            catalog.databases().add(database);
            transactions.join(database);
        }
    }

    /** False if IF NOT EXISTS leaves the name to the database that has it. */
    private boolean makeRoom(String name, Statement.Attach attach) {
        if (name.isEmpty() || RESERVED_NAMES.contains(Names.key(name))) {
            throw SluiceException.usage("A database cannot be named \"" + name + "\". Give it another name with AS");
        }
        Database other = catalog.databases().find(name);
        if (other != null && attach.orReplace()) {
            catalog.databases().remove(other);
        } else if (other != null && !attach.ifNotExists()) {
            throw SluiceException.usage("A database \"" + name
                    + "\" is attached already. Give this one another name with AS, or write ATTACH IF NOT EXISTS");
        }
        return other == null || attach.orReplace();
    }

    private AttachCall evaluate(Statement.Attach attach) {
        Value path;
        Map<String, List<Value>> options;
        try {
            path = binder.constant(attach.path(), "the path of ATTACH");
            options = binder.options(attach.options());
        } catch (SluiceException e) {
            // Neither the message nor the cause is passed on, since they may quote a password.
            throw SluiceException.usage(
                            "The path or an option of this ATTACH has no valid value. Put text in single quotes, and give each parameter a value")
                    .at(e.position());
        }
        if (path.isNull() || !path.type().equals(Type.VARCHAR)) {
            throw SluiceException.usage("The path of ATTACH must be text");
        }
        return new AttachCall(path.text(), attach.name(), options);
    }

    private Database open(AttachCall call) {
        if (!call.path().equals(IN_MEMORY)) {
            return catalog.connector().attach(call, catalog.resources());
        }
        if (!call.options().isEmpty()) {
            throw SluiceException.unsupported("An option for a database in memory");
        }
        return new MemoryDatabase(
                Objects.requireNonNullElse(call.name(), "memory"),
                catalog.resources().memory());
    }

    void detach(Statement.Detach detach) {
        if (!detach.ifExists() || catalog.databases().find(detach.name()) != null) {
            catalog.databases().remove(catalog.databases().get(detach.name()));
        }
    }

    void setSchema(Statement.Setting setting) {
        Databases databases = catalog.databases();
        Expression value = setting.value();
        String text = value == null ? "" : Casts.text(binder.constant(value, "SET"));
        if (value == null || text.isEmpty()) {
            databases.use(List.of(databases.current().database().name(), MemoryDatabase.MAIN));
        } else if (text.contains(",")) {
            throw SluiceException.unsupported("A search_path of several schemas");
        } else {
            databases.use(Embedded.table(text, value.position()).parts());
        }
    }

    /** Tells whether there was a database that needs it. */
    boolean checkpoint(@Nullable String name) {
        Databases databases = catalog.databases();
        Database named = name == null ? databases.current().database() : databases.get(name);
        List<Database> chosen = name == null && named instanceof MemoryDatabase
                ? databases.all().stream()
                        .filter(database -> !database.isReadOnly())
                        .toList()
                : List.of(named);
        boolean any = false;
        for (Database database : chosen) {
            TableCall call = new TableCall("checkpoint", List.of(), Map.of());
            any |= catalog.calls()
                    .call(new Databases.Schema(database, MemoryDatabase.MAIN), call)
                    .isPresent();
        }
        return any;
    }
}
