package dev.sluice.vector;

/** Shared lists of row numbers, one batch long. Nobody may write to them. */
@SuppressWarnings("MutablePublicArray") // Loops need the plain arrays.
public final class Rows {
    /** 0, 1, 2 and so on. */
    public static final int[] ALL = range(0, Batch.MAX_ROWS, new int[Batch.MAX_ROWS]);

    public static final int[] ZEROS = new int[Batch.MAX_ROWS];

    private Rows() {}

    /** Fills {@code into} with {@code count} consecutive rows, and returns it. */
    public static int[] range(int first, int count, int[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = first + i;
        }
        return into;
    }

    /** Sets {@code into[i]} to {@code words[rows[i]]}, and returns it. */
    public static long[] gather(long[] words, int[] rows, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = words[rows[i]];
        }
        return into;
    }

    /** Sets {@code into[i]} to {@code ids[rows[i]]}, and returns it. */
    public static int[] compose(int[] ids, int[] rows, int count, int[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = ids[rows[i]];
        }
        return into;
    }
}
