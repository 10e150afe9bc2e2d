package dev.sluice.key;

import dev.sluice.memory.MemoryAccount;

/** Maps the codes of keys to their ids. */
sealed interface KeyIndex permits DirectIndex, BitmapIndex, HashIndex {
    /** How many keys it can hold. */
    long capacity();

    long bytes();

    /**
     * Looks keys up, giving new ones the ids from {@code size} on.
     *
     * @param newRows receives the row of each new key, in the order of their ids
     * @return how many were new
     */
    int findOrAdd(KeyWords keys, int count, int size, int[] ids, int[] newRows);

    void find(KeyWords keys, int count, int[] ids);

    void free(MemoryAccount memory);
}
