package dev.sluice;

import dev.sluice.memory.MemoryPool;
import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.spi.Resources;
import dev.sluice.spi.RowMover;
import dev.sluice.spi.StoredTable;
import dev.sluice.spi.TableCall;
import dev.sluice.table.MemoryDatabase;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An attached database that keeps its tables in memory, reads them the same at any version, alters none, and notes what it is asked. Its
 * function {@code rows} and its procedures {@code checkpoint} and {@code tidy} give the table {@code t}.
 */
final class RecordingDatabase {
    final List<String> events = new ArrayList<>();
    final Database database;
    boolean takesChanges = true;
    RowMover mover;

    private final MemoryDatabase content;

    RecordingDatabase(String name, MemoryPool pool) {
        content = new MemoryDatabase(name, pool);
        database = (Database)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Database.class}, this::answer);
    }

    @SuppressWarnings("ReferenceEquality") // It is the proxy's own equals.
    private Object answer(Object proxy, Method method, Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "takesChange" -> takesChanges;
            case "isProcedure" -> !arguments[0].equals("rows");
            case "call" ->
                call((TableCall) arguments[0], (String) arguments[1], (Resources) arguments[2], (RowMover)
                        arguments[3]);
            case "table" -> {
                if (arguments[1] != null) {
                    events.add(arguments[0] + " at " + arguments[1]);
                }
                yield content.table((ObjectName) arguments[0], null, (Resources) arguments[2]);
            }
            case "alterTable" -> events.add(arguments[1].toString());
            case "createView", "setInTransaction", "createTable" -> {
                events.add(method.getName() + " " + arguments[arguments.length - 1]);
                yield passOn(method, arguments);
            }
            default -> passOn(method, arguments);
        };
    }

    private Object passOn(Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(content, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private Optional<StoredTable> call(TableCall call, String schema, Resources resources, RowMover given) {
        if (!List.of("rows", "checkpoint", "tidy").contains(call.function())) {
            return Optional.empty();
        }
        mover = given;
        events.add(schema + "." + call.function() + call.arguments() + call.options());
        return content.table(new ObjectName("main", "t"), null, resources);
    }
}
