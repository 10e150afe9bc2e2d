package dev.sluice.function.kernel;

import dev.sluice.function.BoundCall;
import dev.sluice.type.TypeId;

/**
 * Rounds a double to the call's type. For + - * / and the square root of floats, computing in doubles and rounding
 * afterwards gives the very float that float arithmetic would.
 */
public final class FloatResult {
    private final boolean single;

    public FloatResult(BoundCall call) {
        single = call.returnType().id() == TypeId.FLOAT;
    }

    public boolean isSingle() {
        return single;
    }

    public double round(double value) {
        return single ? (float) value : value;
    }
}
