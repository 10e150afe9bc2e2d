package dev.sluice.ducklake.model;

import static java.util.Objects.requireNonNull;

import dev.sluice.ducklake.model.Definition.Member;
import dev.sluice.ducklake.model.Definition.Schema;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.spi.ObjectName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All schemas, tables and views of one version of a lake, by id. It never changes. */
public record Definitions(Map<Long, Definition> byId) {
    public <T extends Definition> List<T> all(Class<T> kind) {
        return byId.values().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public Optional<Schema> schema(String name) {
        return all(Schema.class).stream()
                .filter(schema -> schema.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public Schema schemaOf(Member member) {
        return (Schema) requireNonNull(byId.get(member.schemaId()));
    }

    public ObjectName nameOf(Member member) {
        return new ObjectName(schemaOf(member).name(), member.name());
    }

    /** Empty if nothing has the id. */
    public Optional<String> fullName(String lakeName, long id) {
        return Optional.ofNullable(byId.get(id))
                .map(found -> lakeName + "." + (found instanceof Member member ? nameOf(member) : found.name()));
    }

    public <T extends Member> Optional<T> find(Class<T> kind, ObjectName name) {
        return all(kind).stream()
                .filter(member -> member.name().equalsIgnoreCase(name.name())
                        && schemaOf(member).name().equalsIgnoreCase(name.schema()))
                .findFirst();
    }

    public TableDefinition table(long id) {
        return (TableDefinition) requireNonNull(byId.get(id));
    }

    public TableDefinition table(ObjectName name) {
        return find(TableDefinition.class, name)
                .orElseThrow(() -> SluiceException.usage("The lake has no table \"" + name + "\""
                        + Suggestions.forName(
                                name.name(),
                                all(TableDefinition.class).stream()
                                        .map(Definition::name)
                                        .toList())));
    }

    /** With this definition under the id or, for null, with none. */
    public Definitions with(long id, @Nullable Definition definition) {
        Map<Long, Definition> changed = new LinkedHashMap<>(byId);
        changed.compute(id, (_, _) -> definition);
        return new Definitions(changed);
    }
}
