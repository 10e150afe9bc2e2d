package dev.sluice.vector;

/**
 * Values that many batches refer to by id. It never changes, and its identity is the object's: an operator works out
 * something once for each entry and keeps that for as long as the same object arrives. Entries may repeat, be NULL, or
 * be unused by any row.
 */
public final class Dictionary {
    private final FlatVector values;
    private final int size;

    public Dictionary(FlatVector values, int size) {
        this.values = values;
        this.size = size;
    }

    public FlatVector values() {
        return values;
    }

    public int size() {
        return size;
    }
}
