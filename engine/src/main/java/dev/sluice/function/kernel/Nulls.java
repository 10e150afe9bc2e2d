package dev.sluice.function.kernel;

import dev.sluice.vector.FlatVector;
import dev.sluice.vector.StructVector;

/** The NULLs of a function whose result is NULL wherever an argument is. */
public final class Nulls {
    private Nulls() {}

    /** Sets them in the result, and tells whether there may be any. */
    public static boolean propagate(FlatVector[] arguments, int count, FlatVector result) {
        boolean any = false;
        for (FlatVector argument : arguments) {
            if (argument.mayHaveNulls()) {
                any = true;
                add(argument.nulls(), count, result);
            }
        }
        return any;
    }

    private static void add(boolean[] nulls, int count, FlatVector result) {
        union(nulls, count, result.writableNulls());
        if (result instanceof StructVector struct) {
            for (FlatVector field : struct.fields()) {
                add(nulls, count, field);
            }
        }
    }

    static void union(boolean[] nulls, int count, boolean[] into) {
        for (int i = 0; i < count; i++) {
            into[i] |= nulls[i];
        }
    }
}
