package dev.sluice.parquet.decode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A cursor over the content of a page. The array has {@link #SLACK} more bytes, so a word can be read at any byte. */
final class PageBytes {
    static final int SLACK = Long.BYTES;

    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    final byte[] data;
    final int end;
    int position;

    PageBytes(byte[] data, int start, int end) {
        this.data = data;
        this.position = start;
        this.end = end;
    }

    int remaining() {
        return end - position;
    }

    /** Moves past this many bytes, and tells where they start. */
    int take(long length) {
        Corrupt.unless(length >= 0 && length <= remaining(), "it ends before its values do");
        position += (int) length;
        return position - (int) length;
    }

    /** Moves past this many bytes, and gives a cursor over them. */
    PageBytes slice(long length) {
        int start = take(length);
        return new PageBytes(data, start, position);
    }

    int readByte() {
        return data[take(1)] & 0xFF;
    }

    int readInt() {
        return (int) INTS.get(data, take(Integer.BYTES));
    }

    long readVarLong() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Corrupt.page("a number is longer than 64 bits");
    }

    long readZigZag() {
        long value = readVarLong();
        return (value >>> 1) ^ -(value & 1);
    }
}
