package dev.sluice.memory;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that no longer change. The pool moves them to disk whenever anyone needs their room, so operators never spill
 * by themselves: they only turn what they can put aside into blocks.
 */
public final class Block {
    private final MemoryAccount owner;
    private final int length;
    private final int capacity;
    private byte @Nullable [] buffer;
    private SpillFile.@Nullable Extent extent;

    Block(MemoryAccount owner, byte[] buffer, int length) {
        this.owner = owner;
        this.buffer = buffer;
        this.length = length;
        capacity = buffer.length;
    }

    public int length() {
        return length;
    }

    /** Copies the bytes, from memory or from disk. Any thread may. */
    public synchronized void copyTo(byte[] into) {
        if (buffer != null) {
            System.arraycopy(buffer, 0, into, 0, length);
        } else {
            owner.spillFile().read(requireNonNull(extent, "The block was freed"), into);
        }
    }

    public synchronized void free() {
        owner.forget(this);
        dropBuffer();
        if (extent != null) {
            owner.spillFile().free(extent);
            owner.countEvicted(-capacity);
            extent = null;
        }
    }

    MemoryAccount owner() {
        return owner;
    }

    int capacity() {
        return capacity;
    }

    synchronized void evict() {
        if (buffer != null) {
            try {
                extent = owner.spillFile().write(buffer, length);
            } catch (SluiceException e) {
                owner.pool().demand().ranOutOf(Demand.Shortage.DISK);
                throw e;
            }
            dropBuffer();
            owner.countEvicted(capacity);
        }
    }

    private void dropBuffer() {
        if (buffer != null) {
            owner.free(buffer);
            buffer = null;
        }
    }
}
