package dev.sluice.evaluate;

import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;

/** Loops over BOOLEAN vectors. */
public final class Booleans {
    private Booleans() {}

    /** Lists the rows that are true, neither false nor NULL, and tells how many there are. */
    public static int selectTrue(Vector vector, int count, int[] into) {
        WordVector values = (WordVector) vector.values();
        long[] words = values.words();
        int[] ids = vector.ids();
        int selected = 0;
        if (values.mayHaveNulls()) {
            boolean[] nulls = values.nulls();
            for (int i = 0; i < count; i++) {
                into[selected] = i;
                selected += nulls[ids[i]] ? 0 : (int) words[ids[i]];
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[selected] = i;
                selected += (int) words[ids[i]];
            }
        }
        return selected;
    }

    static void not(FlatVector[] arguments, int count, FlatVector result) {
        result.gather(arguments[0], Rows.ALL, count);
        long[] words = ((WordVector) result).words();
        for (int i = 0; i < count; i++) {
            words[i] ^= 1;
        }
    }

    static void isNull(FlatVector[] arguments, int count, FlatVector result) {
        boolean[] nulls = arguments[0].nulls();
        long[] words = ((WordVector) result).words();
        for (int i = 0; i < count; i++) {
            words[i] = nulls[i] ? 1 : 0;
        }
    }
}
