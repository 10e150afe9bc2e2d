package dev.sluice.spark.translate;

import dev.sluice.function.Casts;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Values and names as Spark SQL spells them. Whatever they hold stays text. */
public final class Literals {
    /** The days whose text has the same form in both engines. */
    static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();

    static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private Literals() {}

    static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    static String string(String text) {
        StringBuilder sql = new StringBuilder("'");
        text.chars().forEach(unit -> {
            if (unit == '\'' || unit == '\\') {
                sql.append('\\').append((char) unit);
            } else if (unit == '$' || Character.isISOControl(unit) || (unit != ' ' && Character.isSpaceChar(unit))) {
                sql.append("\\u").append(HexFormat.of().toHexDigits((char) unit));
            } else {
                sql.append((char) unit);
            }
        });
        return sql.append('\'').toString();
    }

    static String of(Value value) {
        Type type = value.type();
        if (value.isNull()) {
            // A tuple is only ever the state of an aggregate, and takes its type from the other rows.
            return type.id() == TypeId.TUPLE ? "NULL" : SparkTypes.cast("NULL", type);
        }
        return switch (type.id()) {
            case BOOLEAN -> Casts.text(value);
            case INTEGER -> signed(value, "");
            case BIGINT -> signed(value, "L");
            case VARCHAR -> string(value.text());
            case BLOB -> "X'" + HexFormat.of().formatHex(value.bytes()) + "'";
            case DATE ->
                hasPlainText(value) ? "DATE " + string(text(value)) : "date_from_unix_date(" + value.word() + ")";
            case TIMESTAMP, TIMESTAMPTZ ->
                SparkTypes.cast(
                        hasPlainText(value) ? string(text(value)) : "timestamp_micros(" + value.word() + "L)", type);
            case LIST -> SparkTypes.cast("array(" + all(value.children()) + ")", type);
            case STRUCT -> SparkTypes.cast("struct(" + all(value.children()) + ")", type);
            case MAP ->
                SparkTypes.cast(
                        "map("
                                + all(value.children().stream()
                                        .flatMap(entry -> entry.children().stream())
                                        .toList()) + ")",
                        type);
            default -> SparkTypes.cast(string(text(value)), type);
        };
    }

    private static String all(List<Value> values) {
        return values.stream().map(Literals::of).collect(Collectors.joining(", "));
    }

    private static String signed(Value value, String suffix) {
        return value.word() < 0 ? "(" + value.word() + suffix + ")" : value.word() + suffix;
    }

    private static boolean hasPlainText(Value value) {
        long day = value.type().isTimestamp() ? Math.floorDiv(value.word(), Intervals.MICROS_PER_DAY) : value.word();
        return day >= FIRST_DAY && day <= LAST_DAY;
    }

    /** The text from which Spark's cast gives the value, in UTC. */
    public static String text(Value value) {
        Type type = value.type();
        boolean isTime = type.id() == TypeId.DATE || type.isTimestamp();
        if (!SparkTypes.isSupported(type) || type.isNested() || type.id() == TypeId.BLOB) {
            throw Refusal.of("A constant of type " + type);
        }
        if ((isTime && !hasPlainText(value))
                || (type.id() == TypeId.HUGEINT && new BigDecimal(value.integer()).precision() > Type.MAX_PRECISION)) {
            throw Refusal.of("The value " + Casts.text(value));
        }
        return switch (type.id()) {
            case FLOAT -> Float.toString((float) value.asDouble());
            case DOUBLE -> Double.toString(value.asDouble());
            case TIMESTAMPTZ -> Casts.text(Value.ofWord(Type.TIMESTAMP, value.word()));
            default -> Casts.text(value);
        };
    }
}
