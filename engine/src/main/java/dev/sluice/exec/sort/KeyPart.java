package dev.sluice.exec.sort;

/**
 * A stretch of the normalised sort key of every row. Rows order by their first part, then by their second, and so on. A
 * part is one word or a series of them, which compare as signed numbers.
 */
sealed interface KeyPart permits PackedKey, StringKey {
    /** Sets {@code into[i]} to word number {@code depth} of row {@code rows[i]}. */
    void load(int[] rows, int from, int to, int depth, long[] into);

    /** Whether rows that have this word have another after it. */
    boolean continuesAfter(long word);

    void free();
}
