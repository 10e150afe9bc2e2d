package dev.sluice.spark.translate;

import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.List;
import java.util.stream.Collectors;

/** The types that Spark can hold, each in a type of its own that has all the values, in the same order. */
public final class SparkTypes {
    private SparkTypes() {}

    /** The type that a column has once Spark has written it. */
    public static Type carrier(Type type) {
        return switch (type.id()) {
            case NULL, USMALLINT -> Type.INTEGER;
            case UTINYINT -> Type.SMALLINT;
            case UINTEGER -> Type.BIGINT;
            case UBIGINT -> Type.decimal(20, 0);
            case HUGEINT -> Type.decimal(Type.MAX_PRECISION, 0);
            case LIST, STRUCT, MAP ->
                type.unsized()
                        .withParts(type.fields().stream()
                                .map(part -> carrier(part.type()))
                                .toList());
            default -> type;
        };
    }

    /** Whether the files of both engines give it the same logical type. */
    public static boolean isStoredAlike(Type type) {
        return type.isNested()
                ? type.fields().stream().allMatch(part -> isStoredAlike(part.type()))
                : type.id() == TypeId.HUGEINT || carrier(type).equals(type);
    }

    static boolean isSupported(Type type) {
        return switch (carrier(type).id()) {
            case BOOLEAN,
                    TINYINT,
                    SMALLINT,
                    INTEGER,
                    BIGINT,
                    DECIMAL,
                    FLOAT,
                    DOUBLE,
                    VARCHAR,
                    BLOB,
                    DATE,
                    TIMESTAMP,
                    TIMESTAMPTZ -> true;
            case LIST, STRUCT, MAP ->
                !type.fields().isEmpty()
                        && type.fields().stream()
                                .allMatch(part -> part.type().id() != TypeId.NULL && isSupported(part.type()));
            default -> false;
        };
    }

    /** Its name in Spark SQL. */
    static String name(Type type) {
        if (!isSupported(type)) {
            throw Refusal.of("The type " + type);
        }
        Type held = carrier(type);
        return switch (held.id()) {
            case INTEGER -> "INT";
            case VARCHAR -> "STRING";
            case BLOB -> "BINARY";
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case TIMESTAMPTZ -> "TIMESTAMP";
            case LIST -> "ARRAY<" + name(held.element()) + ">";
            case MAP ->
                "MAP<" + name(held.element().part(0)) + ", "
                        + name(held.element().part(1)) + ">";
            case STRUCT -> "STRUCT<" + columns(held.fields()) + ">";
            default -> held.toString();
        };
    }

    /** As a table's definition lists them. */
    public static String columns(List<Field> fields) {
        return fields.stream()
                .map(field -> Literals.identifier(field.name()) + " " + name(field.type()))
                .collect(Collectors.joining(", "));
    }

    static String cast(String sql, Type type) {
        return "CAST(" + sql + " AS " + name(type) + ")";
    }

    /** Spark has no unsigned types, so it would not notice a result that leaves one. */
    static boolean isUnsigned(Type type) {
        return type.isInteger() && !isStoredAlike(type);
    }

    /** Whether Spark holds it as a DECIMAL. */
    static boolean isDecimal(Type type) {
        return carrier(type).id() == TypeId.DECIMAL;
    }

    /** Within nested values Spark puts NULL first, and we put it last. */
    static void checkComparable(Type type) {
        if (type.isNested()) {
            throw Refusal.of("Comparing, grouping or sorting by a " + type, "Use its fields or elements");
        }
    }
}
