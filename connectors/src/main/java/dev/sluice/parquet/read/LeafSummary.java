package dev.sluice.parquet.read;

import dev.sluice.spi.ColumnBounds;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is certain about the values of a column, or of one leaf of a nested column, in some rows.
 *
 * @param values how many are not NULL; like {@code nulls} and {@code bytes}, negative if that is not known
 * @param bounded whether the bounds hold for all values but NaN. They are null if there are no such values
 * @param exact whether the bounds are values that occur
 * @param hasNaN null if that is not known, or the type has no NaN
 */
public record LeafSummary(
        long bytes,
        long values,
        long nulls,
        @Nullable Value min,
        @Nullable Value max,
        boolean bounded,
        boolean exact,
        @Nullable Boolean hasNaN) {
    public static final LeafSummary UNKNOWN = new LeafSummary(-1, -1, -1, null, null, false, false, null);

    /** Of no rows. */
    public static LeafSummary empty(Type type) {
        return of(Value.ofNull(type), 0);
    }

    /** Of so many rows that all have this value. */
    public static LeafSummary of(Value value, long rows) {
        boolean isFloat = value.type().isFloatingPoint();
        boolean isNaN = isFloat && !value.isNull() && Double.isNaN(value.asDouble());
        Value bound = value.isNull() || isNaN ? null : value;
        return new LeafSummary(
                0,
                value.isNull() ? 0 : rows,
                value.isNull() ? rows : 0,
                bound,
                bound,
                true,
                true,
                isFloat ? isNaN : null);
    }

    public LeafSummary plus(LeafSummary other) {
        boolean both = bounded && other.bounded;
        return new LeafSummary(
                sum(bytes, other.bytes),
                sum(values, other.values),
                sum(nulls, other.nulls),
                both ? extreme(min, other.min, -1) : null,
                both ? extreme(max, other.max, 1) : null,
                both,
                exact && other.exact,
                either(hasNaN, other.hasNaN));
    }

    /** As SQL's OR. */
    private static @Nullable Boolean either(@Nullable Boolean left, @Nullable Boolean right) {
        if (Boolean.TRUE.equals(left) || Boolean.TRUE.equals(right)) {
            return true;
        }
        return left == null ? null : right;
    }

    private static long sum(long left, long right) {
        return left < 0 || right < 0 ? -1 : left + right;
    }

    private static @Nullable Value extreme(@Nullable Value left, @Nullable Value right, int side) {
        return left == null || (right != null && Ordering.compare(right, left) * side > 0) ? right : left;
    }

    public LeafSummary withBounds(@Nullable Value least, @Nullable Value greatest, boolean areExact) {
        boolean known = least != null && greatest != null;
        return new LeafSummary(
                bytes, values, nulls, known ? least : null, known ? greatest : null, known, known && areExact, hasNaN);
    }

    /** For a column that is not nested. */
    public ColumnBounds asBounds() {
        boolean mayHaveNaN = max != null && max.type().isFloatingPoint() && !Boolean.FALSE.equals(hasNaN);
        return new ColumnBounds(min, mayHaveNaN ? null : max, nulls != 0, values != 0);
    }
}
