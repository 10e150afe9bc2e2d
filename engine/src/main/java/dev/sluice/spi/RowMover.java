package dev.sluice.spi;

/** Lends a connector the engine for its upkeep. It stays usable after its statement, until the session is closed. */
public interface RowMover {
    /**
     * Adds all rows of {@code from}, whose columns are those of {@link TableWrite#columns()}, with their keys and in their
     * order, and finishes the target. Applying and closing the write is left to the caller.
     */
    void move(Table from, TableWrite into);
}
