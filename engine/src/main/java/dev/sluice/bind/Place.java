package dev.sluice.bind;

import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.sql.Names;
import dev.sluice.table.MemoryDatabase;
import java.util.List;

/** The full name of a table or a view, which need not exist. */
public record Place(Database database, ObjectName name) {
    Place(Database database, String schema, String name) {
        this(database, new ObjectName(schema, name));
    }

    public boolean isInMemory() {
        return database instanceof MemoryDatabase;
    }

    public boolean hasTable() {
        return database.tables().stream().anyMatch(this::isNamed);
    }

    public boolean hasView() {
        return database.views().stream().anyMatch(this::isNamed);
    }

    /** The name of its table, as the database spells it. */
    public ObjectName asSpelt() {
        return database.tables().stream().filter(this::isNamed).findFirst().orElseThrow();
    }

    /** Another name in the same schema. */
    public Place beside(String other) {
        return new Place(database, name.schema(), other);
    }

    /** Equal for the same place, however it is spelt. */
    List<String> key() {
        return List.of(database.name(), Names.key(name.schema()), Names.key(name.name()));
    }

    private boolean isNamed(ObjectName other) {
        return other.name().equalsIgnoreCase(name.name()) && other.schema().equalsIgnoreCase(name.schema());
    }
}
