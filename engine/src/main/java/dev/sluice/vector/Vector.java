package dev.sluice.vector;

import dev.sluice.type.Type;
import dev.sluice.type.Value;

/**
 * One column of a batch. Every form reads the same way: row {@code i} is entry {@code ids()[i]} of {@link #values()}.
 *
 * <p>A vector belongs to whoever made it, who refills it for the next batch. Others never change it, and copy what they
 * keep. Only a {@link Dictionary} may be kept as it is.
 */
public sealed interface Vector permits FlatVector, SelectedVector, DictionaryVector {
    FlatVector values();

    int[] ids();

    default Type type() {
        return values().type();
    }

    default Value get(int row) {
        return values().get(ids()[row]);
    }
}
