package dev.sluice.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Hashes for tables in memory. They are never stored, so they may change freely. */
public final class Hashes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    /** Spreads every bit of the word over the high bits, which are the ones to use. */
    public static long mix(long word) {
        long product = word * ODD_MULTIPLIER;
        return (product ^ (product >>> 32)) * ODD_MULTIPLIER;
    }

    public static long combine(long hash, long word) {
        return mix(Long.rotateLeft(hash, 29) + word);
    }

    public static long ofBytes(byte[] data, int start, int length) {
        long hash = mix(length);
        int end = start + length;
        if (length >= Long.BYTES) {
            for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
                hash = combine(hash, (long) LONGS.get(data, at));
            }
            return combine(hash, (long) LONGS.get(data, end - Long.BYTES));
        }
        long word = 0;
        for (int at = start; at < end; at++) {
            word = word << Byte.SIZE | (data[at] & 0xFF);
        }
        return combine(hash, word);
    }
}
