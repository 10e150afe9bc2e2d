package dev.sluice.ducklake.model;

import dev.sluice.parquet.read.NumberedField;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of one. It keeps its id through every change.
 *
 * @param type NULL, with a {@code typeName} other than {@code null}, if Sluice has no such type
 * @param initialDefault the value in rows that are older than the column
 * @param parts a struct's fields, a list's element, or a map's key and value
 */
public record LakeColumn(
        long id,
        long order,
        String name,
        String typeName,
        Type type,
        boolean nullable,
        @Nullable String initialDefault,
        Default forNewRows,
        List<LakeColumn> parts) {
    /** The text of a value or of an expression; null for none. */
    public record Default(@Nullable String text, boolean isExpression) {
        public static final Default NONE = new Default(null, false);

        public static Default of(@Nullable Value value, @Nullable String sql) {
            String text = value == null ? null : ValueText.of(value);
            // As a value's text that word means that there is no default.
            return "NULL".equals(text)
                    ? new Default("'NULL'", true)
                    : value == null && sql != null ? new Default(sql, true) : new Default(text, false);
        }
    }

    public static LakeColumn of(
            long id,
            long order,
            String name,
            String typeName,
            boolean nullable,
            @Nullable String initialDefault,
            Default forNewRows,
            List<LakeColumn> parts) {
        Type type = LakeTypes.parse(
                typeName,
                parts.stream().map(part -> new Field(part.name, part.type)).toList());
        return new LakeColumn(
                id,
                order,
                name,
                typeName,
                type == null ? Type.NULL : type,
                nullable,
                initialDefault,
                forNewRows,
                parts);
    }

    /** A new column, which takes ids from {@code firstId} on for itself and then its parts. */
    public static LakeColumn numbered(long firstId, String name, Type type) {
        List<LakeColumn> parts = new ArrayList<>();
        long next = firstId + 1;
        for (Field field : partsOf(type)) {
            parts.add(numbered(next, field.name(), field.type()));
            next += parts.getLast().withAllParts().count();
        }
        return of(firstId, firstId, name, LakeTypes.nameOf(type, name), true, null, Default.NONE, parts);
    }

    public static List<Field> partsOf(Type type) {
        return type.id() == TypeId.MAP ? type.element().fields() : type.fields();
    }

    /** Itself and then all that is beneath it, depth first. */
    public Stream<LakeColumn> withAllParts() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(LakeColumn::withAllParts));
    }

    /** The name of a type within it that Sluice does not have. */
    public Optional<String> unsupportedType() {
        return withAllParts()
                .filter(part -> part.type.id() == TypeId.NULL && !part.typeName.equals("null"))
                .map(LakeColumn::typeName)
                .findFirst();
    }

    public Value initialValue() {
        return "NULL".equals(initialDefault) && type.id() != TypeId.VARCHAR
                ? Value.ofNull(type)
                : ValueText.parse(initialDefault, type);
    }

    public ColumnSpec spec() {
        String text = forNewRows.text();
        return text == null || forNewRows.isExpression()
                ? new ColumnSpec(name, type, !nullable, null, text)
                : new ColumnSpec(name, type, !nullable, ValueText.parse(text, type), null);
    }

    public NumberedField field() {
        return new NumberedField(
                (int) id,
                name,
                type,
                initialValue(),
                parts.stream().map(LakeColumn::field).toList());
    }

    public LakeColumn withName(String newName) {
        return of(id, order, newName, typeName, nullable, initialDefault, forNewRows, parts);
    }

    public LakeColumn withParts(List<LakeColumn> newParts) {
        return of(id, order, name, typeName, nullable, initialDefault, forNewRows, newParts);
    }

    public LakeColumn withNullable(boolean mayBeNull) {
        return of(id, order, name, typeName, mayBeNull, initialDefault, forNewRows, parts);
    }

    public LakeColumn withDefaults(@Nullable String initial, Default later) {
        return of(id, order, name, typeName, nullable, initial, later, parts);
    }

    /** For a column without parts. */
    public LakeColumn withType(Type wider) {
        String initial = ValueText.of(ValueText.cast(initialValue(), wider));
        return of(id, order, name, LakeTypes.nameOf(wider, name), nullable, initial, forNewRows, parts);
    }

    /** A row of the columns {@code from}, as a row of a later or earlier version of them. */
    public static List<Value> convert(List<Value> row, List<LakeColumn> from, List<LakeColumn> to) {
        List<Value> converted = new ArrayList<>(to.size());
        for (LakeColumn column : to) {
            int guess = converted.size();
            int place = guess < from.size() && from.get(guess).id == column.id ? guess : placeOf(column.id, from);
            converted.add(place < 0 ? column.initialValue() : column.convert(row.get(place), from.get(place)));
        }
        return converted;
    }

    private Value convert(Value value, LakeColumn from) {
        if (value.isNull() || !type.isNested()) {
            return value.isNull() ? Value.ofNull(type) : ValueText.cast(value, type);
        }
        return Value.ofChildren(
                type,
                switch (type.id()) {
                    case STRUCT -> convert(value.children(), from.parts, parts);
                    case MAP ->
                        value.children().stream()
                                .map(entry ->
                                        Value.ofChildren(type.element(), convert(entry.children(), from.parts, parts)))
                                .toList();
                    default ->
                        value.children().stream()
                                .map(element -> parts.getFirst().convert(element, from.parts.getFirst()))
                                .toList();
                });
    }

    /** Negative if none of them has the id. */
    public static int placeOf(long id, List<LakeColumn> columns) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).id == id)
                .findFirst()
                .orElse(-1);
    }
}
