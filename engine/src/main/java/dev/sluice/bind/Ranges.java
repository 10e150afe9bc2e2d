package dev.sluice.bind;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.evaluate.Evaluators;
import dev.sluice.expression.ExprText;
import dev.sluice.function.Casts;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableColumn;
import dev.sluice.sql.Relation;
import dev.sluice.type.Intervals;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Binds {@code range}, which stops before its end, and {@code generate_series}, which includes it. */
final class Ranges {
    /** Steps of months are uneven, so such a range is worked out in advance. */
    private static final int MAX_UNEVEN_VALUES = 100_000;

    private Ranges() {}

    static boolean isRange(String function) {
        return function.equals("range") || function.equals("generate_series");
    }

    static Table table(Relation.Function call, List<Operand> arguments, String columnName) {
        Type type = elementType(call, arguments);
        List<Value> values = new ArrayList<>();
        for (Operand argument : arguments) {
            Type wanted = values.size() == 2 && !type.isInteger() ? Type.INTERVAL : type;
            values.add(Casts.cast(Evaluators.constant(argument.expr()), wanted));
        }
        TableColumn column = new TableColumn(columnName, type, false, null);
        Supplier<String> description = () -> call.name() + "(" + ExprText.list(Operand.exprs(arguments)) + ")";
        if (values.stream().anyMatch(Value::isNull)) {
            return RangeTable.listed(description, column, new long[0]);
        }
        long start = values.size() == 1 ? 0 : values.getFirst().word();
        long end = values.get(values.size() == 1 ? 0 : 1).word();
        boolean inclusive = !call.name().equals("range");
        long step = values.size() == 3 ? values.get(2).word() : 1;
        if (!type.isInteger()) {
            int months = Intervals.months(values.get(2).high());
            step = checkedMicros(values.get(2), start, end);
            if (months != 0) {
                return RangeTable.listed(description, column, byMonths(start, end, months, step, inclusive));
            }
        }
        return RangeTable.even(description, column, start, step, count(start, end, step, inclusive));
    }

    private static Type elementType(Relation.Function call, List<Operand> arguments) {
        List<TypeId> types = arguments.stream()
                .map(argument -> argument.expr().type().id())
                .map(id -> id == TypeId.VARCHAR ? TypeId.NULL : id)
                .toList();
        boolean wellFormed = call.options().isEmpty() && !types.isEmpty() && types.size() <= 3;
        if (wellFormed
                && types.stream()
                        .allMatch(id -> id == TypeId.NULL || Type.of(id).isInteger())) {
            return Type.BIGINT;
        }
        List<TypeId> instants = List.of(TypeId.NULL, TypeId.DATE, TypeId.TIMESTAMP, TypeId.TIMESTAMPTZ);
        if (wellFormed && types.size() == 3 && instants.containsAll(types.subList(0, 2))) {
            return types.contains(TypeId.TIMESTAMPTZ) ? Type.TIMESTAMPTZ : Type.TIMESTAMP;
        }
        throw SluiceException.usage(
                call.name() + " takes one to three integers, or two dates or timestamps and an interval");
    }

    /** The days and microseconds of a step. */
    private static long checkedMicros(Value step, long start, long end) {
        int months = Intervals.months(step.high());
        int days = Intervals.days(step.high());
        if ((months < 0 || days < 0 || step.word() < 0) && (months > 0 || days > 0 || step.word() > 0)) {
            throw SluiceException.usage("The parts of a range's interval must all have the same sign");
        }
        if (Math.abs(start) == Long.MAX_VALUE || Math.abs(end) == Long.MAX_VALUE) {
            throw SluiceException.usage("A range cannot start or end at infinity");
        }
        try {
            return Math.addExact(Math.multiplyExact(Intervals.MICROS_PER_DAY, days), step.word());
        } catch (ArithmeticException e) {
            throw new SluiceException(ErrorKind.USAGE, "The interval of this range is too long", e);
        }
    }

    private static long count(long start, long end, long step, boolean inclusive) {
        if (step == 0) {
            throw SluiceException.usage("The step of a range cannot be zero");
        }
        BigInteger span = BigInteger.valueOf(end)
                .subtract(BigInteger.valueOf(start))
                .multiply(BigInteger.valueOf(Long.signum(step)))
                .subtract(inclusive ? BigInteger.ZERO : BigInteger.ONE);
        BigInteger count = span.divide(BigInteger.valueOf(step).abs()).add(BigInteger.ONE);
        return span.signum() < 0
                ? 0
                : count.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    }

    /** Each value is the one before plus the step, so a day of the month that is once cut short stays so. */
    private static long[] byMonths(long start, long end, int months, long micros, boolean inclusive) {
        LongStream.Builder values = LongStream.builder();
        Instant last = Instant.EPOCH.plus(end, ChronoUnit.MICROS);
        Instant next = Instant.EPOCH.plus(start, ChronoUnit.MICROS);
        for (int count = 0; next.equals(last) ? inclusive : next.isBefore(last) == (months > 0); count++) {
            if (count == MAX_UNEVEN_VALUES) {
                throw SluiceException.usage(
                        "A range that steps by months may have " + MAX_UNEVEN_VALUES + " values at most");
            }
            values.add(next.getEpochSecond() * 1_000_000 + next.getNano() / 1_000);
            next = next.atOffset(ZoneOffset.UTC).plusMonths(months).toInstant().plus(micros, ChronoUnit.MICROS);
        }
        return values.build().toArray();
    }
}
