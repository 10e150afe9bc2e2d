package dev.sluice.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.sql.Names;
import dev.sluice.sql.Relation;
import dev.sluice.table.MemoryDatabase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The databases of a session, which of them is in USE, and what a name of one, two or three parts can mean. */
public final class Databases implements AutoCloseable {
    private static final String MAIN = MemoryDatabase.MAIN;

    private final Map<String, Database> byName = new LinkedHashMap<>();
    private final MemoryDatabase temp;
    private Schema current;

    /** A schema of a database. */
    public record Schema(Database database, String name) {
        public boolean exists() {
            return database.schemas().stream().anyMatch(name::equalsIgnoreCase);
        }

        public List<ObjectName> tables() {
            return among(database.tables());
        }

        public List<ObjectName> views() {
            return among(database.views());
        }

        private List<ObjectName> among(List<ObjectName> all) {
            return all.stream()
                    .filter(each -> each.schema().equalsIgnoreCase(name))
                    .toList();
        }

        /** As the database spells it. */
        Schema existing() {
            for (String known : database.schemas()) {
                if (known.equalsIgnoreCase(name)) {
                    return new Schema(database, known);
                }
            }
            throw SluiceException.usage("There is no schema \"" + name + "\" in " + database.name()
                    + ", and no database of that name. CREATE SCHEMA or ATTACH it first");
        }
    }

    public Databases(MemoryPool pool) {
        temp = new MemoryDatabase("temp", pool);
        current = new Schema(new MemoryDatabase("memory", pool), MAIN);
        add(current.database);
        add(temp);
    }

    /** With {@code memory} and {@code temp}. */
    public List<Database> all() {
        return List.copyOf(byName.values());
    }

    public @Nullable Database find(String name) {
        return byName.get(Names.key(name));
    }

    public Database get(String name) {
        Database found = find(name);
        if (found == null) {
            throw Unknown.name("attached database", name, "", byName.keySet());
        }
        return found;
    }

    public void add(Database database) {
        byName.put(Names.key(database.name()), database);
    }

    public void remove(Database database) {
        if (isTemporary(database)) {
            throw SluiceException.usage("The database temp cannot be detached");
        }
        if (database.equals(current.database)) {
            throw SluiceException.usage("The database " + database.name() + " is in use. USE another one first");
        }
        byName.remove(Names.key(database.name()));
        database.detach();
    }

    boolean isTemporary(Database database) {
        return database.equals(temp);
    }

    public Schema current() {
        return current;
    }

    public void use(List<String> name) {
        Schema schema = existingSchema(name);
        if (isTemporary(schema.database)) {
            throw SluiceException.unsupported("USE temp");
        }
        current = schema;
    }

    /** What USE or SHOW TABLES FROM names. */
    Schema existingSchema(List<String> name) {
        Database database = name.size() == 1 ? databaseNamed(name.getFirst()) : null;
        return (database != null ? new Schema(database, MAIN) : schema(name)).existing();
    }

    /** What CREATE SCHEMA or DROP SCHEMA names. */
    public Schema schema(List<String> name) {
        if (name.size() > 2) {
            throw SluiceException.usage("The name \"" + String.join(".", name) + "\" has too many parts for a schema");
        }
        return new Schema(name.size() == 1 ? current.database : get(name.getFirst()), name.getLast());
    }

    /** Where a table or view of this name would be created. Its schema need not exist. */
    public Place placeFor(List<String> name, boolean temporary) {
        List<Schema> schemas = schemasFor(name.subList(0, name.size() - 1), null);
        Schema first = schemas.stream()
                .filter(schema -> isTemporary(schema.database) == temporary)
                .findFirst()
                .orElse(temporary || schemas.isEmpty() ? null : schemas.getFirst());
        if (first == null) {
            if (temporary) {
                throw SluiceException.usage(
                        "A TEMP table or view belongs to the session. Give it a name without a schema");
            }
            throw name.size() == 3
                    ? Unknown.name("attached database", name.getFirst(), "", byName.keySet())
                    : SluiceException.usage("The name \"" + String.join(".", name) + "\" has too many parts");
        }
        return new Place(first.database, first.name, name.getLast());
    }

    /** The same place in a schema that exists, as that is spelt. */
    public static Place inExistingSchema(Place place) {
        Schema schema = new Schema(place.database(), place.name().schema()).existing();
        return new Place(schema.database, schema.name, place.name().name());
    }

    /** The table or view that a name means, or else where it would be created. */
    public Place locate(List<String> name) {
        for (Place place : candidates(name, null)) {
            if (place.hasTable() || place.hasView()) {
                return place;
            }
        }
        return placeFor(name, false);
    }

    /** Where to look for a name, in order. {@code view} is the one in which it stands, which comes last if it has that name itself. */
    List<Place> candidates(List<String> name, @Nullable Place view) {
        List<Place> places = new ArrayList<>();
        boolean namesView = false;
        for (Schema schema : schemasFor(name.subList(0, name.size() - 1), view)) {
            Place place = new Place(schema.database, schema.name, name.getLast());
            if (view != null && place.key().equals(view.key())) {
                namesView = true;
            } else {
                places.add(place);
            }
        }
        if (namesView) {
            places.add(requireNonNull(view));
        }
        return places;
    }

    /** Where to look for a name with these parts in front of its last. */
    List<Schema> schemasFor(List<String> qualifier, @Nullable Place view) {
        List<Schema> schemas = new ArrayList<>();
        if (qualifier.isEmpty()) {
            if (view != null) {
                addWithMain(new Schema(view.database(), view.name().schema()), schemas);
            }
            schemas.add(new Schema(temp, MAIN));
            addWithMain(current, schemas);
        } else if (qualifier.size() == 1) {
            String word = qualifier.getFirst();
            if (view != null && new Schema(view.database(), word).exists()) {
                schemas.add(new Schema(view.database(), word));
            }
            Database database = schemas.isEmpty() ? databaseNamed(word) : null;
            if (database != null) {
                boolean isViews = view != null && view.database().equals(database);
                String first = isViews
                        ? requireNonNull(view).name().schema()
                        : database.equals(current.database) ? current.name : MAIN;
                addWithMain(new Schema(database, first), schemas);
            } else {
                schemas.addAll(word.equalsIgnoreCase(MAIN) ? List.of(new Schema(temp, MAIN)) : List.of());
                schemas.add(new Schema(current.database, word));
            }
        } else if (qualifier.size() == 2 && byName.containsKey(Names.key(qualifier.getFirst()))) {
            schemas.add(schema(qualifier));
        }
        return schemas;
    }

    private static void addWithMain(Schema schema, List<Schema> schemas) {
        schemas.add(schema);
        if (!schema.name.equalsIgnoreCase(MAIN)) {
            schemas.add(new Schema(schema.database, MAIN));
        }
    }

    /** For a word that could also be a schema's name. */
    private @Nullable Database databaseNamed(String word) {
        Database database = find(word);
        if (database != null && new Schema(current.database, word).exists()) {
            throw SluiceException.usage("\"" + word + "\" is both a database and a schema. Write "
                    + current.database.name() + "." + word + " or " + word + ".main");
        }
        return database;
    }

    /** The tables and views that could have been meant by a name, written with the same qualifier. */
    List<String> namesLike(List<String> name) {
        List<String> qualifier = name.subList(0, name.size() - 1);
        String prefix = qualifier.stream().map(part -> part + ".").collect(Collectors.joining());
        return schemasFor(qualifier, null).stream()
                .flatMap(schema -> Stream.concat(schema.tables().stream(), schema.views().stream()))
                .map(each -> prefix + each.name())
                .toList();
    }

    public SluiceException unknownTable(Relation.Named table) {
        return Unknown.name("table", table.name(), "", namesLike(table.parts())).at(table.position());
    }

    /** Frees the rows in memory that nothing needs any more. It is for the time between statements. */
    public void freeUnused() {
        for (Database database : byName.values()) {
            if (database instanceof MemoryDatabase inMemory) {
                inMemory.freeUnused();
            }
        }
    }

    /** Other databases belong to the connector. */
    @Override
    public void close() {
        for (Database database : byName.values()) {
            if (database instanceof MemoryDatabase inMemory) {
                inMemory.close();
            }
        }
    }
}
