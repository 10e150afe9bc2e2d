package dev.sluice.bind;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.error.SqlPosition;
import dev.sluice.function.NestedTypes;
import dev.sluice.sql.Expression;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way to a struct within a column: through fields, a list's {@code element}, and a map's {@code key} or {@code value}.
 * The empty way leads to the table's row.
 *
 * @param types of the row, and then of what each name leads to
 */
record FieldPath(String table, List<String> names, List<Type> types) {
    static FieldPath toStruct(TableColumns columns, List<String> written) {
        Type row = Type.struct(columns.declared().stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        FieldPath path = new FieldPath(columns.table(), List.of(), List.of(row));
        for (String name : written) {
            List<Type> types = new ArrayList<>(path.types);
            List<String> names = path.to(name);
            types.add(requireNonNull(path.find(name)).type());
            path = new FieldPath(columns.table(), names, types);
        }
        if (path.type().id() != TypeId.STRUCT) {
            throw SluiceException.usage(path.label() + " is of type " + path.type() + ", not a struct");
        }
        return path;
    }

    Type type() {
        return types.getLast();
    }

    String label() {
        return names.isEmpty() ? table : String.join(".", names);
    }

    private static List<Field> partsOf(Type type) {
        return type.id() == TypeId.MAP ? type.element().fields() : type.fields();
    }

    @Nullable
    Field find(String name) {
        int index = NestedTypes.indexOf(partsOf(type()), name);
        return index < 0 ? null : partsOf(type()).get(index);
    }

    /** Its names, and one more as the type spells it. */
    List<String> to(String name) {
        Field part = find(name);
        if (part == null) {
            throw Unknown.name(
                    kind(),
                    name,
                    " in " + label(),
                    partsOf(type()).stream().map(Field::name).toList());
        }
        return Stream.concat(names.stream(), Stream.of(part.name())).toList();
    }

    SluiceException taken(String name) {
        return SluiceException.usage("There is a " + kind() + " \"" + name + "\" in " + label() + " already");
    }

    private String kind() {
        return names.isEmpty() ? "column" : "field";
    }

    /** The column's type with another in place of the struct. */
    Type columnTypeWith(Type replacement) {
        Type inner = replacement;
        for (int step = names.size() - 1; step > 0; step--) {
            Type outer = types.get(step);
            List<Type> parts =
                    new ArrayList<>(partsOf(outer).stream().map(Field::type).toList());
            parts.set(NestedTypes.indexOf(partsOf(outer), names.get(step)), inner);
            inner = outer.id() == TypeId.MAP ? Type.map(parts.getFirst(), parts.getLast()) : outer.withParts(parts);
        }
        return inner;
    }

    /** The column's value with one more field in the struct, wherever that is not NULL. */
    Expression withField(String name, Expression value, SqlPosition at) {
        return withField(
                new Expression.Column(List.of(names.getFirst()), at), 1, new Expression.Named(name, value, at));
    }

    private Expression withField(Expression owner, int step, Expression field) {
        SqlPosition at = owner.position();
        Expression changed;
        if (step == names.size()) {
            changed = Expression.Call.of("struct_insert", at, owner, field);
        } else if (types.get(step).id() == TypeId.STRUCT) {
            Expression part =
                    Expression.Call.of("struct_extract", at, owner, Expression.Literal.text(names.get(step), at));
            changed = Expression.Call.of(
                    "struct_update",
                    at,
                    owner,
                    new Expression.Named(names.get(step), withField(part, step + 1, field), at));
        } else if (types.get(step).id() == TypeId.LIST) {
            List<String> element = List.of("element" + step);
            Expression body = withField(new Expression.Column(element, at), step + 1, field);
            changed = Expression.Call.of("list_transform", at, owner, new Expression.Lambda(element, body, at));
        } else {
            throw SluiceException.unsupported("A DEFAULT for a field within a map");
        }
        Expression isThere = new Expression.Special(Expression.Special.Kind.IS_NOT_NULL, List.of(owner), at);
        Expression none = new Expression.Literal(Expression.Literal.Kind.NULL, "NULL", at);
        return new Expression.Special(Expression.Special.Kind.CASE, List.of(isThere, changed, none), at);
    }
}
