package dev.sluice.spool;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.Block;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.vector.Batch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The bytes of a block while it is written or read, on a pooled buffer with room to move a word at any byte. */
final class BlockBuffer {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] NONE = {};
    private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

    private final MemoryAccount memory;
    byte[] data = NONE;
    int position;

    BlockBuffer(MemoryAccount memory) {
        this.memory = memory;
    }

    void makeRoom(long more) {
        long needed = position + more + Long.BYTES;
        if (needed > data.length) {
            if (needed > MAX_BYTES) {
                throw new SluiceException(
                        ErrorKind.MEMORY, Batch.MAX_ROWS + " rows are over the limit of 2 GiB together");
            }
            byte[] larger = memory.buffer((int) Math.max(needed, Math.min(MAX_BYTES, data.length * 3L / 2)));
            System.arraycopy(data, 0, larger, 0, position);
            freeData();
            data = larger;
        }
    }

    /** Hands what was written to the pool, and starts afresh. */
    Block seal() {
        Block block = memory.seal(data, position);
        data = NONE;
        position = 0;
        return block;
    }

    void load(Block block) {
        position = 0;
        makeRoom(block.length());
        block.copyTo(data);
    }

    void free() {
        freeData();
        data = NONE;
        position = 0;
    }

    private void freeData() {
        if (data.length > 0) {
            memory.free(data);
        }
    }

    void writeInt(int value) {
        makeRoom(Integer.BYTES);
        setInt(position, value);
        position += Integer.BYTES;
    }

    void setInt(int at, int value) {
        INTS.set(data, at, value);
    }

    int peekInt() {
        return (int) INTS.get(data, position);
    }

    int readInt() {
        position += Integer.BYTES;
        return (int) INTS.get(data, position - Integer.BYTES);
    }

    void writeByte(int value) {
        makeRoom(1);
        data[position++] = (byte) value;
    }

    int readByte() {
        return data[position++];
    }

    /** Stores words as their distances from the least, in as few bytes each as the greatest needs. */
    void writeWords(long[] words, int count) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }
        int width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(max - min), Byte.SIZE);
        makeRoom(Long.BYTES + 1 + (long) count * width);
        byte[] bytes = data;
        LONGS.set(bytes, position, min);
        bytes[position + Long.BYTES] = (byte) width;
        int start = position + Long.BYTES + 1;
        for (int i = 0; width > 0 && i < count; i++) {
            LONGS.set(bytes, start + i * width, words[i] - min);
        }
        position = start + count * width;
    }

    void readWords(long[] into, int at, int count) {
        byte[] bytes = data;
        long min = (long) LONGS.get(bytes, position);
        int width = bytes[position + Long.BYTES];
        int start = position + Long.BYTES + 1;
        long mask = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
        for (int i = 0; i < count; i++) {
            into[at + i] = min + ((long) LONGS.get(bytes, start + i * width) & mask);
        }
        position = start + count * width;
    }
}
