package dev.sluice.ducklake.model;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.Casts;
import dev.sluice.function.zone.SessionZone;
import dev.sluice.function.zone.Zone;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Values as a catalog spells them. It never depends on the session's time zone. */
public final class ValueText {
    /** Longer strings are not kept whole as bounds. */
    private static final int MAX_BOUND_BYTES = 256;

    private ValueText() {}

    /** Null for NULL. */
    public static @Nullable String of(Value value) {
        return value.isNull() ? null : cast(value, Type.VARCHAR).text();
    }

    public static Value parse(@Nullable String text, Type type) {
        return text == null ? Value.ofNull(type) : cast(Value.ofText(text), type);
    }

    /** NULL if the text is no value of the type. */
    public static Value tryParse(String text, Type type) {
        return SessionZone.in(Zone.UTC, () -> Casts.tryCast(Value.ofText(text), type));
    }

    public static Value cast(Value value, Type type) {
        return SessionZone.in(Zone.UTC, () -> Casts.cast(value, type));
    }

    public static String ofTime(long micros) {
        return requireNonNull(of(Value.ofWord(Type.TIMESTAMPTZ, micros)));
    }

    public static long nowMicros() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    public static @Nullable String ofBound(@Nullable Value bound) {
        if (bound == null) {
            return null;
        }
        return switch (bound.type().id()) {
            case BOOLEAN -> Long.toString(bound.word());
            case BLOB -> HexFormat.of().withUpperCase().formatHex(bound.bytes());
            // Parquet's bounds cover both zeros, though only one may occur.
            case FLOAT, DOUBLE -> bound.asDouble() == 0 ? "0.0" : of(bound);
            default -> of(bound);
        };
    }

    /** Null if there is none, or it cannot be trusted. */
    public static @Nullable Value parseBound(@Nullable String text, Type type) {
        if (text == null || !hasBounds(type)) {
            return null;
        }
        if (type.id() == TypeId.BLOB) {
            return text.length() % 2 == 0 && text.chars().allMatch(HexFormat::isHexDigit)
                    ? Value.ofBytes(type, HexFormat.of().parseHex(text))
                    : null;
        }
        Value bound = tryParse(text, type);
        return bound.isNull() || (type.isFloatingPoint() && Double.isNaN(bound.asDouble())) ? null : bound;
    }

    private static boolean hasBounds(Type type) {
        return switch (type.id()) {
            case INTERVAL, TIMETZ, JSON, NULL -> false;
            default -> !type.isNested();
        };
    }

    /** The summary for a column of this type, with only such bounds as a catalog can hold. */
    public static LeafSummary storable(LeafSummary summary, Type type) {
        Value min = summary.min();
        Value max = summary.max();
        if (min == null || max == null) {
            return summary;
        }
        if (!hasBounds(type)) {
            return summary.withBounds(null, null, false);
        }
        Value least = shortened(cast(min, type), false);
        Value greatest = shortened(cast(max, type), true);
        boolean whole = Math.max(min.bytes().length, max.bytes().length) <= MAX_BOUND_BYTES;
        return summary.withBounds(least, greatest, summary.exact() && whole);
    }

    private static @Nullable Value shortened(Value bound, boolean upwards) {
        if (bound.type().id() != TypeId.VARCHAR) {
            return bound.bytes().length <= MAX_BOUND_BYTES ? bound : null;
        }
        String text = bound.text();
        if (!Arrays.equals(Value.ofText(text).bytes(), bound.bytes())) {
            // Another writer cut it within a character.
            return null;
        }
        // No character takes more than four bytes.
        int room = bound.bytes().length <= MAX_BOUND_BYTES ? text.length() : MAX_BOUND_BYTES / 4;
        int[] kept =
                text.codePoints().takeWhile(point -> point != 0).limit(room).toArray();
        if (kept.length == text.codePointCount(0, text.length()) || !upwards) {
            return Value.ofText(new String(kept, 0, kept.length));
        }
        for (int last = kept.length - 1; last >= 0; last--) {
            if (kept[last] < Character.MAX_CODE_POINT && kept[last] + 1 != Character.MIN_SURROGATE) {
                kept[last]++;
                return Value.ofText(new String(kept, 0, last + 1));
            }
        }
        return null;
    }
}
