package dev.sluice.bind;

import dev.sluice.error.SluiceException;
import dev.sluice.spi.Database;
import dev.sluice.spi.Resources;
import dev.sluice.spi.RowMover;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableCall;
import dev.sluice.sql.Query;
import dev.sluice.sql.Relation;
import dev.sluice.table.MemoryDatabase;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One statement's calls of the functions and procedures of attached databases. Each is made once, however often it is bound. */
public final class DatabaseCalls {
    private static final String LONG_NAME_PREFIX = "ducklake_";

    private final Databases databases;
    private final Resources resources;
    private final RowMover mover;
    private final Consumer<Database> beforeCall;
    private final Map<List<Object>, Optional<Table>> made = new HashMap<>();
    private @Nullable Relation whole;

    public DatabaseCalls(Databases databases, Resources resources, RowMover mover, Consumer<Database> beforeCall) {
        this.databases = databases;
        this.resources = resources;
        this.mover = mover;
        this.beforeCall = beforeCall;
    }

    /** Lets what the statement's own query selects from be a procedure. */
    public void allowProcedureIn(Query query) {
        Relation from = query.select().from();
        whole = from instanceof Relation.Aliased aliased ? aliased.relation() : from;
    }

    /** Whether the statement was a procedure that has nothing to tell. */
    public boolean gaveNoResult() {
        return made.values().stream()
                .flatMap(Optional::stream)
                .anyMatch(table -> table.columns().equals(List.of(Database.NO_RESULT)));
    }

    /** Whether the call says which database it is for, and so is none of the connector's own functions. */
    static boolean namesDatabase(TableCall call) {
        return call.function().contains(".") || call.function().startsWith(LONG_NAME_PREFIX);
    }

    /** Empty if the database has no such function. {@code view} is the one in which the call stands. */
    Optional<Table> open(Relation.Function written, TableCall call, @Nullable Place view) {
        List<String> parts = List.of(call.function().split("\\.", -1));
        List<String> qualifier = parts.subList(0, parts.size() - 1);
        String function = parts.getLast();
        List<Value> arguments = call.arguments();
        if (qualifier.isEmpty() && function.startsWith(LONG_NAME_PREFIX)) {
            if (arguments.isEmpty()
                    || arguments.getFirst().isNull()
                    || !arguments.getFirst().type().equals(Type.VARCHAR)) {
                throw SluiceException.usage("The first argument of " + function + " is the name of an attached lake");
            }
            qualifier = List.of(databases.get(arguments.getFirst().text()).name());
            function = function.substring(LONG_NAME_PREFIX.length());
            arguments = arguments.subList(1, arguments.size());
        }
        for (Databases.Schema schema : databases.schemasFor(qualifier, view)) {
            if (!(schema.database() instanceof MemoryDatabase)) {
                if (schema.database().isProcedure(function) && !written.equals(whole)) {
                    throw SluiceException.usage(
                            call.function() + " changes the database, so it must be a statement of its own: CALL "
                                    + call.function() + "(...)");
                }
                return call(schema, new TableCall(function, arguments, call.options(), call.types()));
            }
        }
        return Optional.empty();
    }

    public Optional<Table> call(Databases.Schema schema, TableCall call) {
        List<Object> key = List.of(schema.database(), schema.name(), call.function(), call.arguments(), call.options());
        return made.computeIfAbsent(key, _ -> {
            beforeCall.accept(schema.database());
            return schema.database().call(call, schema.name(), resources, mover);
        });
    }
}
