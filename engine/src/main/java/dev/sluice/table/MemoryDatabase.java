package dev.sluice.table;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tables and views that last as long as their session. It takes only the alterations that need no new values: for the others
 * the engine makes the table anew.
 */
public final class MemoryDatabase implements Database, AutoCloseable {
    public static final String MAIN = "main";

    /** All by names in lower case. A change copies the map that it touches, so that a savepoint is only a reference. */
    private record Content(
            Map<String, String> schemas, Map<List<String>, MemoryTable> tables, Map<List<String>, NamedView> views) {}

    private record NamedView(ObjectName name, StoredView view) {}

    private final String name;
    private final MemoryPool pool;
    private final List<TableStorage> storages = new ArrayList<>();
    private Content content = new Content(Map.of(MAIN, MAIN), Map.of(), Map.of());
    private @Nullable Content atBegin;

    public MemoryDatabase(String name, MemoryPool pool) {
        this.name = name;
        this.pool = pool;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<String> schemas() {
        return List.copyOf(content.schemas.values());
    }

    @Override
    public List<ObjectName> tables() {
        return content.tables.values().stream().map(MemoryTable::name).toList();
    }

    @Override
    public List<ObjectName> views() {
        return content.views.values().stream().map(NamedView::name).toList();
    }

    @Override
    public Optional<StoredTable> table(ObjectName table, @Nullable Value at, Resources resources) {
        MemoryTable found = content.tables.get(key(table));
        if (found != null && at != null) {
            throw SluiceException.usage(
                    "The " + found.description() + " is in memory and has no history. AT is for the tables of a lake");
        }
        return Optional.ofNullable(found);
    }

    @Override
    public Optional<StoredView> view(ObjectName view, @Nullable Value at) {
        return Optional.ofNullable(content.views.get(key(view))).map(NamedView::view);
    }

    @Override
    public boolean takesChange() {
        return true;
    }

    @Override
    public void createSchema(String schema) {
        content = new Content(with(content.schemas, key(schema), schema), content.tables, content.views);
    }

    @Override
    public void dropSchema(String schema) {
        content = new Content(with(content.schemas, key(schema), null), content.tables, content.views);
    }

    @Override
    public void createTable(ObjectName table, List<ColumnSpec> columns) {
        storages.add(new TableStorage(pool.open("the table " + MemoryTable.label(table))));
        put(new MemoryTable(this, table, columns, storages.getLast(), List.of()));
    }

    @Override
    public void dropTable(ObjectName table) {
        content = new Content(content.schemas, with(content.tables, key(table), null), content.views);
    }

    @Override
    public void alterTable(ObjectName table, Alteration alteration) {
        MemoryTable altered = requireNonNull(content.tables.get(key(table))).altered(alteration);
        dropTable(table);
        put(altered);
    }

    void put(MemoryTable table) {
        table.storage().noteChange();
        content = new Content(content.schemas, with(content.tables, key(table.name()), table), content.views);
    }

    @Override
    public void createView(ObjectName view, StoredView definition) {
        content = new Content(
                content.schemas, content.tables, with(content.views, key(view), new NamedView(view, definition)));
    }

    @Override
    public void dropView(ObjectName view) {
        content = new Content(content.schemas, content.tables, with(content.views, key(view), null));
    }

    @Override
    public Optional<Table> call(TableCall call, String schema, Resources resources, RowMover mover) {
        return Optional.empty();
    }

    /** It is valid until the next {@link #freeUnused}, or if it is taken at a BEGIN, for that transaction. */
    @Override
    public Runnable savepoint() {
        Content saved = content;
        return () -> content = saved;
    }

    @Override
    public void setInTransaction(boolean inTransaction) {
        atBegin = inTransaction ? content : null;
    }

    /** Frees the rows that neither the tables nor a ROLLBACK need. It is for the time between statements. */
    public void freeUnused() {
        Map<TableStorage, List<MemoryTable>> versions = new HashMap<>();
        for (Content each : atBegin == null ? List.of(content) : List.of(content, atBegin)) {
            for (MemoryTable table : each.tables.values()) {
                versions.computeIfAbsent(table.storage(), _ -> new ArrayList<>())
                        .add(table);
            }
        }
        for (TableStorage storage : storages) {
            if (!versions.containsKey(storage)) {
                storage.close();
            }
        }
        storages.retainAll(versions.keySet());
        versions.forEach(TableStorage::retain);
    }

    @Override
    public void detach() {
        close();
    }

    /** Frees its memory and its spill files. */
    @Override
    public void close() {
        storages.forEach(TableStorage::close);
        storages.clear();
    }

    private static <K, V> Map<K, V> with(Map<K, V> map, K key, @Nullable V value) {
        Map<K, V> changed = new LinkedHashMap<>(map);
        if (value == null) {
            changed.remove(key);
        } else {
            changed.put(key, value);
        }
        return changed;
    }

    private static List<String> key(ObjectName name) {
        return List.of(key(name.schema()), key(name.name()));
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
