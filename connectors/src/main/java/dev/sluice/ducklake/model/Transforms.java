package dev.sluice.ducklake.model;

import dev.sluice.error.SluiceException;
import dev.sluice.function.ScalarFunction;
import dev.sluice.function.ScalarKernel;
import dev.sluice.function.time.Days;
import dev.sluice.function.time.Micros;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.WordVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** The functions that make a partition key of a column. Times are taken apart in UTC. */
public final class Transforms {
    public static final String IDENTITY = "identity";
    private static final String BUCKET = "bucket";
    private static final String EPOCH = "epoch_";
    private static final List<String> PARTS = List.of("year", "month", "day", "hour");

    private static final long SECONDS_PER_HOUR = 3_600;

    private Transforms() {}

    public static boolean isBucket(String transform) {
        return transform.startsWith(BUCKET);
    }

    /** Whether only format 1.1 has it. */
    public static boolean isEpochPart(String transform) {
        return transform.startsWith(EPOCH);
    }

    /** What a folder calls the key. */
    public static String folderKey(String transform, String column) {
        return transform.equals(IDENTITY) ? column : isBucket(transform) ? BUCKET : transform;
    }

    /** Null for the identity. It refuses a transform that does not exist, or does not go with the column. */
    public static @Nullable ScalarFunction of(String transform, LakeColumn column) {
        Type type = column.type();
        boolean isTime = type.id() == TypeId.DATE || type.isTimestamp();
        boolean isPart = PARTS.contains(transform.replace(EPOCH, ""));
        if (!isPart && !transform.equals(IDENTITY) && !transform.matches("bucket\\([1-9]\\d{0,8}\\)")) {
            throw SluiceException.usage("A table cannot be partitioned by " + transform
                    + ". Use a column, year(), month(), day(), hour(), or bucket(n, column) with n above 0");
        }
        if (type.isNested() || (isPart && !isTime)) {
            throw SluiceException.usage(
                    "The column \"" + column.name() + "\" is " + type + ", so the table cannot be partitioned by "
                            + (transform.equals(IDENTITY) ? "it" : transform + " of it"));
        }
        if (transform.equals(IDENTITY)) {
            return null;
        }
        ScalarKernel kernel = isPart
                ? timePart(transform, type)
                : bucket(Integer.parseInt(transform, BUCKET.length() + 1, transform.length() - 1, 10), type);
        return new ScalarFunction(
                "partition_" + transform,
                List.of(type),
                Type.BIGINT,
                new ScalarFunction.Traits(true, true, false),
                () -> kernel);
    }

    /** The text of a value's key. */
    public static @Nullable String keyOf(String transform, LakeColumn column, Value value) {
        ScalarFunction function = of(transform, column);
        if (function == null) {
            return ValueText.of(value);
        }
        FlatVector result = FlatVector.allocate(Type.BIGINT, 1);
        function.kernels()
                .get()
                .apply(new FlatVector[] {DictionaryVector.constant(value).values()}, 1, result);
        return ValueText.of(result.get(0));
    }

    private static ScalarKernel timePart(String transform, Type type) {
        long perSecond = switch (type.id()) {
            case DATE, TIMESTAMP_S -> 1;
            case TIMESTAMP_MS -> 1_000;
            case TIMESTAMP_NS, TIMESTAMPTZ_NS -> 1_000_000_000;
            default -> 1_000_000;
        };
        boolean isDate = type.id() == TypeId.DATE;
        long infinity = isDate ? Days.INFINITY : Micros.INFINITY;
        LongUnaryOperator ofHours = switch (transform) {
            case "year" -> hours -> dayOf(hours).getYear();
            case "month" -> hours -> dayOf(hours).getMonthValue();
            case "day" -> hours -> dayOf(hours).getDayOfMonth();
            case "hour" -> hours -> Math.floorMod(hours, 24);
            case "epoch_year" -> hours -> dayOf(hours).getYear() - 1970L;
            case "epoch_month" ->
                hours -> (dayOf(hours).getYear() - 1970L) * 12 + dayOf(hours).getMonthValue() - 1;
            case "epoch_day" -> hours -> Math.floorDiv(hours, 24);
            default -> hours -> hours;
        };
        return (arguments, count, result) -> {
            long[] times = ((WordVector) arguments[0]).words();
            long[] keys = ((WordVector) result).words();
            for (int row = 0; row < count; row++) {
                if (arguments[0].isNull(row) || Math.abs(times[row]) == infinity) {
                    result.setNull(row);
                } else {
                    keys[row] = ofHours.applyAsLong(
                            isDate ? times[row] * 24 : Math.floorDiv(times[row], perSecond * SECONDS_PER_HOUR));
                }
            }
        };
    }

    private static LocalDate dayOf(long hours) {
        return LocalDate.ofEpochDay(Math.floorDiv(hours, 24));
    }

    /** As the format has it: 32-bit Murmur3 of a number's eight bytes, of a string's own, and of any other value's text. */
    private static ScalarKernel bucket(int buckets, Type type) {
        boolean isWord = type.layout() == Layout.WORD
                && switch (type.id()) {
                    case UTINYINT, USMALLINT, UINTEGER, TIMETZ -> false;
                    default -> true;
                };
        return (arguments, count, result) -> {
            FlatVector values = arguments[0];
            ByteBuffer word = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            for (int row = 0; row < count; row++) {
                int hash = 0;
                if (values.isNull(row)) {
                    result.setNull(row);
                } else if (isWord) {
                    long bits = ((WordVector) values).words()[row];
                    hash = MurmurHash3.hash32x86(
                            word.putLong(0, type.isFloatingPoint() && bits == Long.MIN_VALUE ? 0 : bits)
                                    .array());
                } else if (values instanceof BytesVector strings) {
                    hash = MurmurHash3.hash32x86(strings.data(), strings.starts()[row], strings.lengths()[row], 0);
                } else {
                    hash = MurmurHash3.hash32x86(
                            ValueText.cast(values.get(row), Type.VARCHAR).bytes());
                }
                ((WordVector) result).words()[row] = (hash & Integer.MAX_VALUE) % buckets;
            }
        };
    }
}
