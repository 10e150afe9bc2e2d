package dev.sluice.function.kernel;

import dev.sluice.function.BoundCall;
import dev.sluice.function.ExactRange;

/** Checks integer and DECIMAL results against the range of the call's type. */
public final class ExactResult {
    private final ExactRange range;

    public ExactResult(BoundCall call) {
        range = ExactRange.of(call.returnType());
    }

    public long check(long value, Outcome outcome) {
        return range.contains(value) ? value : outcome.overflow();
    }

    /** {@code right} tells whether the operation that gave the value stayed within 128 bits. */
    public long check(boolean right, Int128 value, Outcome outcome) {
        return right && range.contains(value.high(), value.low()) ? value.low() : outcome.overflow();
    }
}
