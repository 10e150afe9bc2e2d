package dev.sluice.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives one column in flat form, batch after batch, so that a kernel needs only its dense loop. */
public final class Flattener {
    private @Nullable FlatVector buffer;
    private @Nullable Dictionary repeated;
    private int repeats;

    public static Flattener[] array(int length) {
        Flattener[] flatteners = new Flattener[length];
        Arrays.setAll(flatteners, _ -> new Flattener());
        return flatteners;
    }

    /** The result is valid until the next call, and for no longer than {@code vector}. */
    public FlatVector flatten(Vector vector, int count) {
        if (vector instanceof FlatVector flat) {
            return flat;
        }
        if (buffer == null || buffer.capacity() < count) {
            buffer = FlatVector.allocateFor(vector.type(), count);
        }
        Dictionary constant =
                vector instanceof DictionaryVector coded && coded.isConstant() ? coded.dictionary() : null;
        if (constant == null || constant != repeated || count > repeats) {
            buffer.gather(vector.values(), vector.ids(), count);
            repeated = constant;
            repeats = count;
        }
        return buffer;
    }
}
