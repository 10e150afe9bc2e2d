package dev.sluice.bind;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.Database;
import dev.sluice.spi.ObjectName;
import dev.sluice.sql.Relation;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds SHOW TABLES and its kin. */
final class Listings {
    private Listings() {}

    static Source of(Relation.Inspection inspection, Context context) {
        Databases databases = context.catalog().databases();
        return switch (inspection.kind()) {
            case TABLES -> tables(databases, inspection.within());
            case DATABASES ->
                Inspections.values(
                        Inspections.texts("database_name"),
                        lasting(databases)
                                .map(each -> List.of(Value.ofText(each.name())))
                                .toList());
            case SCHEMAS -> schemas(databases);
            default -> allTables(context, inspection.position());
        };
    }

    private static Stream<Database> sorted(Databases databases) {
        return databases.all().stream().sorted(Comparator.comparing(Database::name));
    }

    private static Stream<Database> lasting(Databases databases) {
        return sorted(databases).filter(database -> !databases.isTemporary(database));
    }

    private static Source tables(Databases databases, List<String> within) {
        List<Databases.Schema> schemas =
                within.isEmpty() ? databases.schemasFor(List.of(), null) : List.of(databases.existingSchema(within));
        return Inspections.values(
                Inspections.texts("name"),
                schemas.stream()
                        .flatMap(schema -> Stream.concat(schema.tables().stream(), schema.views().stream()))
                        .map(ObjectName::name)
                        .sorted()
                        .map(name -> List.of(Value.ofText(name)))
                        .toList());
    }

    private static Source schemas(Databases databases) {
        List<List<Value>> rows = new ArrayList<>();
        for (Database database : lasting(databases).toList()) {
            for (String schema : database.schemas().stream().sorted().toList()) {
                boolean current = databases.current().equals(new Databases.Schema(database, schema));
                rows.add(List.of(
                        Value.ofText(database.name()), Value.ofText(schema), current ? Value.TRUE : Value.FALSE));
            }
        }
        List<Symbol> outputs = new ArrayList<>(Inspections.texts("database_name", "schema_name"));
        outputs.add(new Symbol("current", Type.BOOLEAN));
        return Inspections.values(outputs, rows);
    }

    /** Null for a view that no longer binds, which must not keep the rest from being listed. */
    private static @Nullable List<Binding> columnsOf(Relation table, Context context) {
        try {
            return context.named()
                    .apart(() -> FromBinder.prepare(table, context, Hints.NONE).bind(null))
                    .columns();
        } catch (SluiceException e) {
            if (e.kind() != ErrorKind.USAGE) {
                throw e;
            }
            return null;
        }
    }

    private static Value texts(@Nullable List<Binding> columns, Function<Binding, String> text) {
        Type list = Type.list(Type.VARCHAR);
        return columns == null
                ? Value.ofNull(list)
                : Value.ofChildren(
                        list, columns.stream().map(text).map(Value::ofText).toList());
    }

    private static Source allTables(Context context, SqlPosition at) {
        Databases databases = context.catalog().databases();
        Type list = Type.list(Type.VARCHAR);
        List<List<Value>> rows = new ArrayList<>();
        for (Database database : sorted(databases).toList()) {
            List<ObjectName> names = Stream.concat(database.tables().stream(), database.views().stream())
                    .sorted(Comparator.comparing(ObjectName::schema).thenComparing(ObjectName::name))
                    .toList();
            for (ObjectName name : names) {
                Relation table = new Relation.Named(List.of(database.name(), name.schema(), name.name()), null, at);
                List<Binding> columns = columnsOf(table, context);
                rows.add(List.of(
                        Value.ofText(database.name()),
                        Value.ofText(name.schema()),
                        Value.ofText(name.name()),
                        texts(columns, Binding::name),
                        texts(columns, it -> it.use().type().toString()),
                        databases.isTemporary(database) ? Value.TRUE : Value.FALSE));
            }
        }
        List<Symbol> outputs = new ArrayList<>(Inspections.texts("database", "schema", "name"));
        outputs.addAll(List.of(
                new Symbol("column_names", list),
                new Symbol("column_types", list),
                new Symbol("temporary", Type.BOOLEAN)));
        return Inspections.values(outputs, rows);
    }
}
