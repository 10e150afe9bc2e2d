package dev.sluice.function.kernel;

import dev.sluice.function.Aggregator;
import dev.sluice.memory.WordArray;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.WordVector;
import org.jspecify.annotations.Nullable;

/** What the generated aggregators share: a state of a few words travels as one BIGINT column for each. */
public abstract class WordStateAggregator implements Aggregator {
    private boolean[] anyNull = {};

    @Override
    public final void export(WordArray states, int offset, int[] addresses, int count, FlatVector[] partials) {
        for (int word = 0; word < partials.length; word++) {
            long[] column = ((WordVector) partials[word]).words();
            for (int i = 0; i < count; i++) {
                column[i] = states.get(addresses[i] + offset + word);
            }
        }
    }

    /** The rows in which some argument is NULL, or null if there are none. */
    protected final boolean @Nullable [] nullRows(FlatVector[] arguments, int count) {
        boolean[] found = null;
        for (FlatVector argument : arguments) {
            if (argument.mayHaveNulls()) {
                found = found == null ? argument.nulls() : either(found, argument.nulls(), count);
            }
        }
        return found;
    }

    private boolean[] either(boolean[] left, boolean[] right, int count) {
        if (anyNull.length < count) {
            anyNull = new boolean[count];
        }
        System.arraycopy(left, 0, anyNull, 0, count);
        Nulls.union(right, count, anyNull);
        return anyNull;
    }
}
