package dev.sluice.ducklake.model;

import dev.sluice.error.SluiceException;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that a catalog has for types. */
public final class LakeTypes {
    private static final Map<String, Type> SIMPLE = Map.ofEntries(
            Map.entry("boolean", Type.BOOLEAN),
            Map.entry("int8", Type.TINYINT),
            Map.entry("int16", Type.SMALLINT),
            Map.entry("int32", Type.INTEGER),
            Map.entry("int64", Type.BIGINT),
            Map.entry("int128", Type.HUGEINT),
            Map.entry("uint8", Type.UTINYINT),
            Map.entry("uint16", Type.USMALLINT),
            Map.entry("uint32", Type.UINTEGER),
            Map.entry("uint64", Type.UBIGINT),
            Map.entry("uint128", Type.UHUGEINT),
            Map.entry("float32", Type.FLOAT),
            Map.entry("float64", Type.DOUBLE),
            Map.entry("date", Type.DATE),
            Map.entry("time", Type.TIME),
            Map.entry("timetz", Type.TIMETZ),
            Map.entry("time_ns", Type.TIME_NS),
            Map.entry("timestamp", Type.TIMESTAMP),
            Map.entry("timestamp_s", Type.TIMESTAMP_S),
            Map.entry("timestamp_ms", Type.TIMESTAMP_MS),
            Map.entry("timestamp_ns", Type.TIMESTAMP_NS),
            Map.entry("timestamptz", Type.TIMESTAMPTZ),
            Map.entry("timestamptz_ns", Type.TIMESTAMPTZ_NS),
            Map.entry("interval", Type.INTERVAL),
            Map.entry("varchar", Type.VARCHAR),
            Map.entry("json", Type.JSON),
            Map.entry("blob", Type.BLOB),
            Map.entry("uuid", Type.UUID));

    private LakeTypes() {}

    /** Refuses a type that the format does not have. */
    static String nameOf(Type type, String column) {
        String name = switch (type.id()) {
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case LIST -> type.arraySize() == 0 ? "list" : null;
            case STRUCT -> type.fields().isEmpty() ? null : "struct";
            case MAP -> "map";
            default ->
                SIMPLE.entrySet().stream()
                        .filter(entry -> entry.getValue().equals(type))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(null);
        };
        if (name == null) {
            String instead = type.id() == TypeId.LIST
                    ? type.unsized().toString()
                    : type.isNested() ? "a STRUCT with named fields" : "VARCHAR";
            throw SluiceException.usage("The column \"" + column + "\" is " + type
                    + ", which a DuckLake table cannot hold. Cast it to " + instead);
        }
        return name;
    }

    /** Null for a type that Sluice does not have. */
    static @Nullable Type parse(String name, List<Field> parts) {
        String key = name.toLowerCase(Locale.ROOT).replace(" ", "");
        if (key.startsWith("decimal(") && key.matches("decimal\\(\\d{1,2},\\d{1,2}\\)")) {
            int comma = key.indexOf(',');
            return Type.decimal(
                    Integer.parseInt(key, "decimal(".length(), comma, 10),
                    Integer.parseInt(key, comma + 1, key.length() - 1, 10));
        }
        return switch (key) {
            case "list" -> parts.size() == 1 ? Type.list(parts.getFirst().type()) : null;
            case "map" ->
                parts.size() == 2
                        ? Type.map(parts.getFirst().type(), parts.getLast().type())
                        : null;
            case "struct" -> parts.isEmpty() ? null : Type.struct(parts);
            case "timestamp_us" -> Type.TIMESTAMP;
            case "null" -> Type.NULL;
            default -> SIMPLE.get(key);
        };
    }
}
