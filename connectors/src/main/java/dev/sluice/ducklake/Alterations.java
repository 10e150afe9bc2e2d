package dev.sluice.ducklake;

import dev.sluice.ducklake.catalog.LakeHeader;
import dev.sluice.ducklake.commit.LakeTransaction;
import dev.sluice.ducklake.model.Definition.TableDefinition;
import dev.sluice.ducklake.model.LakeColumn;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.Partitioning;
import dev.sluice.ducklake.model.Transforms;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.SluiceException;
import dev.sluice.error.Suggestions;
import dev.sluice.function.Casts;
import dev.sluice.function.Coercion;
import dev.sluice.function.zone.SessionZone;
import dev.sluice.spi.Alteration;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.spi.SortTerm;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE on a lake. No file is rewritten: readers find the columns by their ids. */
record Alterations(TableDefinition table, LakeTransaction transaction, LakeHeader header) {
    TableDefinition apply(Alteration alteration) {
        return switch (alteration) {
            case Alteration.RenameTable(String name) -> {
                DuckLake.checkText(name);
                yield table.withName(name);
            }
            case Alteration.AddColumn add -> add(add.path(), add.column());
            case Alteration.DropColumn(List<String> path) -> drop(path);
            case Alteration.RenameColumn rename -> rename(rename.path(), rename.name());
            case Alteration.SetType change -> edit(List.of(change.column()), column -> widened(column, change.type()));
            case Alteration.SetNotNull change ->
                edit(List.of(change.column()), column -> column.withNullable(!change.notNull()));
            case Alteration.SetDefault change ->
                edit(
                        List.of(change.column()),
                        column -> column.withDefaults(
                                column.initialDefault(), defaultOf(column, change.value(), change.sql())));
            case Alteration.SetPartitioning(List<Alteration.PartitionKey> keys) -> partition(keys);
            case Alteration.SetSortOrder(List<SortTerm> keys) -> table.withLayout(table.partitioning(), keys);
            case Alteration.SetOptions(Map<String, String> options) -> {
                options.forEach((key, text) ->
                        transaction.change(changes -> changes.withOption(LakeOptions.Option.of(key, text, table))));
                yield table;
            }
        };
    }

    /** For a table that has no rows yet. */
    static TableDefinition withNewColumns(TableDefinition table, List<ColumnSpec> specs) {
        List<LakeColumn> columns = new ArrayList<>();
        long nextId = table.nextColumnId();
        for (ColumnSpec spec : specs) {
            columns.add(declare(nextId, spec, false));
            nextId += columns.getLast().withAllParts().count();
        }
        return table.withColumns(columns);
    }

    private static LakeColumn declare(long id, ColumnSpec spec, boolean fillsEarlierRows) {
        LakeColumn column = LakeColumn.numbered(id, spec.name(), spec.type());
        column.withAllParts().forEach(part -> checkName(part.name()));
        String initial = fillsEarlierRows && spec.defaultValue() != null ? ValueText.of(spec.defaultValue()) : null;
        return column.withNullable(!spec.notNull())
                .withDefaults(initial, defaultOf(column, spec.defaultValue(), spec.defaultSql()));
    }

    private static void checkName(String name) {
        DuckLake.checkText(name);
        if (name.toLowerCase(Locale.ROOT).startsWith("_ducklake_")) {
            throw SluiceException.usage("The column \"" + name
                    + "\" needs another name, since DuckLake keeps those that start with _ducklake_ for itself");
        }
    }

    private static LakeColumn.Default defaultOf(LakeColumn column, @Nullable Value value, @Nullable String sql) {
        LakeColumn.Default given = LakeColumn.Default.of(value, sql);
        if (given.text() != null && column.type().isNested()) {
            throw SluiceException.usage("The column \"" + column.name() + "\" is " + column.type()
                    + ", and in a lake a nested column cannot have a DEFAULT");
        }
        DuckLake.checkText(Objects.toString(given.text(), ""));
        return given;
    }

    private TableDefinition add(List<String> path, ColumnSpec spec) {
        if (spec.defaultValue() == null && spec.defaultSql() != null) {
            throw SluiceException.usage(
                    "The earlier rows of a lake's table can only get a constant. Add the column without this DEFAULT, and then SET DEFAULT or UPDATE");
        }
        LakeColumn column = declare(table.nextColumnId(), spec, true);
        return editSiblings(
                path,
                siblings -> Stream.concat(siblings.stream(), Stream.of(column)).toList());
    }

    private TableDefinition drop(List<String> path) {
        if (path.size() == 1) {
            LakeColumn column = find(table.columns(), path.getFirst());
            if (table.partitioning().keys().stream().anyMatch(key -> key.columnId() == column.id())) {
                throw SluiceException.usage("The table is partitioned by \"" + column.name()
                        + "\". RESET PARTITIONED BY before you drop it");
            }
        }

        return editSiblings(path.subList(0, path.size() - 1), siblings -> {
            if (siblings.size() == 1) {
                throw SluiceException.usage("\"" + path.getLast() + "\" is the only "
                        + (path.size() == 1 ? "column" : "field") + ", and cannot be dropped");
            }
            long id = find(siblings, path.getLast()).id();
            return siblings.stream().filter(sibling -> sibling.id() != id).toList();
        });
    }

    private TableDefinition rename(List<String> path, String name) {
        checkName(name);
        return edit(path, column -> column.withName(name));
    }

    /** A struct's fields go by name, and it may gain or lose some. */
    private LakeColumn widened(LakeColumn column, Type type) {
        return new Widener(table.nextColumnId()).widen(column, type);
    }

    private static final class Widener {
        private long nextId;

        Widener(long nextId) {
            this.nextId = nextId;
        }

        LakeColumn widen(LakeColumn column, Type type) {
            Type old = column.type();
            if (old.isNested() && old.id() == type.id() && type.arraySize() == 0) {
                List<LakeColumn> parts = new ArrayList<>();
                for (Field field : LakeColumn.partsOf(type)) {
                    Optional<LakeColumn> part = old.id() == TypeId.STRUCT
                            ? named(column.parts(), field.name())
                            : Optional.of(column.parts().get(parts.size()));
                    parts.add(part.map(found -> widen(found, field.type()).withName(field.name()))
                            .orElseGet(() -> newPart(field)));
                    if (parts.size() > 1
                            && parts.getLast().order()
                                    < parts.get(parts.size() - 2).order()) {
                        throw SluiceException.usage("The fields of \"" + column.name()
                                + "\" cannot change their order in a lake, and new ones go last");
                    }
                }
                return column.withParts(parts);
            }
            // Which instant a local time is would depend on who reads it, so only a TIMESTAMP may become one, and only
            // in UTC.
            boolean needsZone = type.isInstant() && !old.isInstant() && old.id() != TypeId.NULL;
            boolean isWider = needsZone
                    ? old.equals(Type.TIMESTAMP) && type.equals(Type.TIMESTAMPTZ) && isUtc()
                    : !type.isNested()
                            && (Coercion.isLossless(old, type) || (old.isInteger() && type.equals(Type.DOUBLE)));
            // Nanoseconds reach only from 1677 to 2262, and one row beyond that would leave the table unreadable.
            boolean losesYears = (type.id() == TypeId.TIMESTAMP_NS || type.id() == TypeId.TIMESTAMPTZ_NS)
                    && old.id() != type.id()
                    && old.id() != TypeId.NULL;
            if (!isWider || losesYears) {
                throw SluiceException.usage("A lake's column can only be widened, and \"" + column.name()
                        + "\" would go from " + old + " to " + type
                        + (needsZone ? ". Only a TIMESTAMP can get a zone, under SET TimeZone = 'UTC'" : "")
                        + (isWider ? ", which holds fewer years" : "")
                        + ". Add a new column and UPDATE it, or use CREATE OR REPLACE TABLE");
            }
            return column.withType(type);
        }

        private static boolean isUtc() {
            return SessionZone.current().isFixed()
                    && Casts.cast(Value.ofWord(Type.TIMESTAMP, 0), Type.TIMESTAMPTZ)
                                    .word()
                            == 0;
        }

        private LakeColumn newPart(Field field) {
            LakeColumn part = LakeColumn.numbered(nextId, field.name(), field.type());
            nextId += part.withAllParts().count();
            return part;
        }
    }

    private TableDefinition partition(List<Alteration.PartitionKey> written) {
        List<Partitioning.Key> keys = new ArrayList<>();
        for (Alteration.PartitionKey key : written) {
            LakeColumn column = find(table.columns(), key.column());
            Transforms.of(key.transform(), column);
            if (Transforms.isEpochPart(key.transform()) && !header.is11()) {
                throw SluiceException.usage(
                        "Partitioning by " + key.transform() + " needs a lake of format 1.1, and this one has 1.0");
            }
            Partitioning.Key added = new Partitioning.Key(column.id(), key.transform());
            if (keys.contains(added)) {
                throw SluiceException.usage("PARTITIONED BY names \"" + column.name() + "\" twice in the same way");
            }
            keys.add(added);
        }
        return keys.equals(table.partitioning().keys())
                ? table
                : table.withLayout(new Partitioning(transaction.provisionalId(), keys), table.order());
    }

    private TableDefinition edit(List<String> path, UnaryOperator<LakeColumn> change) {
        return table.withColumns(replaced(table.columns(), path, change));
    }

    /** The columns or, with a path, the fields of that struct. */
    private TableDefinition editSiblings(List<String> path, UnaryOperator<List<LakeColumn>> change) {
        return path.isEmpty()
                ? table.withColumns(change.apply(table.columns()))
                : edit(path, parent -> {
                    if (parent.type().id() != TypeId.STRUCT) {
                        throw SluiceException.usage(
                                "\"" + parent.name() + "\" is " + parent.type() + ", and only a STRUCT has fields");
                    }
                    return parent.withParts(change.apply(parent.parts()));
                });
    }

    private static List<LakeColumn> replaced(
            List<LakeColumn> siblings, List<String> path, UnaryOperator<LakeColumn> change) {
        LakeColumn old = find(siblings, path.getFirst());
        LakeColumn changed = path.size() == 1
                ? change.apply(old)
                : old.withParts(replaced(old.parts(), path.subList(1, path.size()), change));
        return siblings.stream()
                .map(sibling -> sibling.id() == old.id() ? changed : sibling)
                .toList();
    }

    private static Optional<LakeColumn> named(List<LakeColumn> siblings, String name) {
        return siblings.stream()
                .filter(sibling -> sibling.name().equalsIgnoreCase(name))
                .findFirst();
    }

    private static LakeColumn find(List<LakeColumn> siblings, String name) {
        return named(siblings, name)
                .orElseThrow(() -> SluiceException.usage("There is no column or field \"" + name + "\""
                        + Suggestions.forName(
                                name, siblings.stream().map(LakeColumn::name).toList())));
    }
}
