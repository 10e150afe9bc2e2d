package dev.sluice.exec.sort;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.StringList;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Strings as a series of words, of which only those that break ties are ever made. A word is seven bytes and then how
 * many were left, so that a string comes before its extensions even when those add only zero bytes.
 */
final class StringKey implements KeyPart {
    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int BYTES_PER_WORD = 7;
    private static final int MORE_FOLLOW = BYTES_PER_WORD + 1;

    private final StringList strings;
    private final long flippedBits;

    StringKey(boolean descending, MemoryAccount memory) {
        strings = new StringList(memory);
        flippedBits = descending ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    /** Adds rows. NULLs count as empty, since an earlier part sets them apart. */
    void append(Vector vector, int count) {
        BytesVector text = (BytesVector) vector.values();
        int[] ids = vector.ids();
        for (int i = 0; i < count; i++) {
            boolean isNull = text.isNull(ids[i]);
            strings.add(text.data(), isNull ? 0 : text.starts()[ids[i]], isNull ? 0 : text.lengths()[ids[i]]);
        }
    }

    @Override
    public void load(int[] rows, int from, int to, int depth, long[] into) {
        int offset = depth * BYTES_PER_WORD;
        for (int i = from; i < to; i++) {
            int row = rows[i];
            int left = strings.length(row) - offset;
            long word = leadingBytes(strings.data(row), strings.start(row) + offset, Math.min(left, BYTES_PER_WORD));
            into[i] = (word | Math.min(left, MORE_FOLLOW)) ^ flippedBits;
        }
    }

    private static long leadingBytes(byte[] data, int start, int count) {
        if (start <= data.length - Long.BYTES) {
            return (long) BIG_ENDIAN.get(data, start) & ~(-1L >>> (count * Byte.SIZE));
        }
        long word = 0;
        for (int i = 0; i < count; i++) {
            word |= (data[start + i] & 0xFFL) << ((BYTES_PER_WORD - i) * Byte.SIZE);
        }
        return word;
    }

    @Override
    public boolean continuesAfter(long word) {
        return ((word ^ flippedBits) & 0xFF) == MORE_FOLLOW;
    }

    @Override
    public void free() {
        strings.clear();
    }
}
