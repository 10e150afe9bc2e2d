package dev.sluice.vector;

import dev.sluice.type.Value;

/** Ids into a dictionary that outlives the batch. A constant is a dictionary of one entry. */
@SuppressWarnings("ArrayRecordComponent") // A view shares its array on purpose.
public record DictionaryVector(Dictionary dictionary, int[] ids) implements Vector {
    public static DictionaryVector constant(Value value) {
        FlatVector single = FlatVector.allocate(value.type(), 1);
        single.set(0, value);
        return new DictionaryVector(new Dictionary(single, 1), Rows.ZEROS);
    }

    @Override
    public FlatVector values() {
        return dictionary.values();
    }

    public boolean isConstant() {
        return dictionary.size() == 1;
    }
}
