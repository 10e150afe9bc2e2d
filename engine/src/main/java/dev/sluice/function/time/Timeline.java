package dev.sluice.function.time;

import dev.sluice.function.BoundCall;
import dev.sluice.function.kernel.Outcome;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;

/** Reads a DATE, a TIME or a timestamp as a day and a time of day, so that one method serves them all. */
final class Timeline {
    private final boolean isDate;
    private final boolean isTime;
    private final boolean isInstant;

    /** Serves the call's first parameter of such a type. */
    Timeline(BoundCall call) {
        TypeId id = call.parameterTypes().stream()
                .map(Type::id)
                .filter(type -> type != TypeId.VARCHAR && type != TypeId.INTERVAL)
                .findFirst()
                .orElseThrow();
        isDate = id == TypeId.DATE;
        isTime = id == TypeId.TIME;
        isInstant = id == TypeId.TIMESTAMPTZ;
    }

    boolean isInstant() {
        return isInstant;
    }

    boolean hasDays() {
        return !isTime;
    }

    boolean isFinite(long value) {
        return isDate ? Days.isFinite(value) : Micros.isFinite(value);
    }

    long days(long value) {
        return isDate ? value : isTime ? 0 : Micros.date(value);
    }

    long time(long value) {
        return isDate ? 0 : isTime ? value : Micros.time(value);
    }

    /** The value of this type at that day and time. */
    long value(long days, long time, Outcome outcome) {
        if (isDate) {
            long date = days + Micros.date(time);
            return Days.isFinite(date) ? date : outcome.overflow();
        }
        return isTime ? Micros.time(time) : Micros.of(days, time, outcome);
    }
}
