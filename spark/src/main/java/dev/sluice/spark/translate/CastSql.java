package dev.sluice.spark.translate;

import dev.sluice.function.Coercion;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Casts. Spark's own truncate where ours round, and read and write other spellings. */
final class CastSql {
    /** A decimal of so many digits and its unit are exact as doubles, so both engines round their quotient alike. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int FLOAT_DIGITS = 7;
    private static final String DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
    private static final String NUMBER = "[+-]?[0-9]{1,38}(\\.[0-9]{0,38})?";

    private CastSql() {}

    /** Null if Spark cannot do it. */
    static @Nullable String of(String sql, Type from, Type to, boolean orNull) {
        if (from.equals(to)) {
            return sql;
        }
        if (from.id() == TypeId.NULL && !to.isNested()) {
            // Our error() has this type, and must still be evaluated.
            return SparkTypes.cast(SparkTypes.cast(sql, Type.VARCHAR), to);
        }
        if (from.isNested() || to.isNested()) {
            return nested(sql, from, to);
        }
        if (from.id() == TypeId.VARCHAR) {
            return orNull ? null : fromText(sql, to);
        }
        if (to.id() == TypeId.VARCHAR) {
            return toText(sql, from);
        }
        if (TimeSql.isMoment(from) && TimeSql.isMoment(to)) {
            TimeSql.checkZone(from, to);
            return SparkTypes.cast(TimeSql.finite(sql), to);
        }
        boolean numbers = Stream.of(from, to).allMatch(type -> type.isNumeric() || type.id() == TypeId.BOOLEAN);
        return numbers ? number(sql, from, to, orNull) : null;
    }

    /** Only lists whose elements widen, as happens unasked. */
    private static @Nullable String nested(String sql, Type from, Type to) {
        boolean widens = from.id() == TypeId.LIST
                && to.id() == TypeId.LIST
                && to.arraySize() == 0
                && (from.element().equals(to.element())
                        || (from.element().isInteger()
                                && to.element().isInteger()
                                && Coercion.isLossless(from.element(), to.element())));
        return widens ? SparkTypes.cast(sql, to) : null;
    }

    private static @Nullable String number(String sql, Type from, Type to, boolean orNull) {
        if (to.id() == TypeId.BOOLEAN) {
            return "(" + sql + " <> 0)";
        }
        if (to.isFloatingPoint()) {
            return toFloat(sql, from, to, orNull);
        }
        if (SparkTypes.isUnsigned(to) && !Coercion.isLossless(from, to)) {
            return null;
        }
        String exact = sql;
        if (from.isFloatingPoint()) {
            String value = SparkTypes.cast(sql, Type.DOUBLE);
            exact = "sluice_digits(" + (to.isInteger() ? "rint(" + value + ")" : value) + ", " + to.scale() + ")";
        } else if (from.id() == TypeId.BOOLEAN) {
            exact = SparkTypes.cast(sql, Type.INTEGER);
        } else if (from.scale() > 0 && to.isInteger()) {
            exact = "round(" + sql + ", 0)";
        }
        return (orNull ? "TRY_" : "") + SparkTypes.cast(exact, to);
    }

    private static @Nullable String toFloat(String sql, Type from, Type to, boolean orNull) {
        int digits = SparkTypes.carrier(from).precision();
        if (to.id() == TypeId.DOUBLE) {
            return digits > DOUBLE_DIGITS ? "sluice_double(" + sql + ")" : SparkTypes.cast(sql, to);
        }
        String narrow = SparkTypes.cast(sql, to);
        if (from.id() != TypeId.DOUBLE) {
            return digits > FLOAT_DIGITS ? null : narrow;
        }
        String overflows =
                "abs(" + narrow + ") = " + NumberSql.INFINITY + " AND abs(" + sql + ") < " + NumberSql.INFINITY;
        return orNull
                ? "IF(" + overflows + ", NULL, " + narrow + ")"
                : Call.unless(overflows, "A DOUBLE is out of range for FLOAT", narrow);
    }

    /** Only the plain spellings, on which both engines agree. Any other fails the job. */
    private static @Nullable String fromText(String sql, Type to) {
        String spelling = switch (to.id()) {
            case BOOLEAN -> "(?i:true|false)";
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT -> " *[+-]?[0-9]+ *";
            case DECIMAL -> " *" + NUMBER + " *";
            case DOUBLE -> " *" + NUMBER + "([eE][+-]?[0-9]{1,2})? *";
            case DATE -> DATE;
            case TIMESTAMP -> DATE + "([ T][0-9]{2}:[0-9]{2}:[0-9]{2}(\\.[0-9]{1,6})?)?";
            default -> null;
        };
        if (spelling == null) {
            return null;
        }
        String problem = Literals.string("' to " + to + ": with --engine spark, only its plain spelling is read");
        return SparkTypes.cast(
                "IF(NOT " + sql + " RLIKE " + Literals.string("\\A" + spelling + "\\z")
                        + ", raise_error(concat('Cannot cast \\'', " + sql + ", " + problem + ")), " + sql + ")",
                to);
    }

    private static @Nullable String toText(String sql, Type from) {
        if (TimeSql.isMoment(from)) {
            TimeSql.checkZone(from);
            String text = SparkTypes.cast(TimeSql.printable(sql), Type.VARCHAR);
            return from.isInstant() ? "concat(" + text + ", '+00')" : text;
        }
        // A decimal without whole digits has no zero before its point.
        boolean plain = from.isInteger()
                || from.id() == TypeId.BOOLEAN
                || (from.id() == TypeId.DECIMAL && from.scale() < from.precision());
        return plain ? SparkTypes.cast(sql, Type.VARCHAR) : null;
    }
}
