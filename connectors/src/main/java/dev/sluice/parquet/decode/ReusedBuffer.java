package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import org.jspecify.annotations.Nullable;

/** A pooled buffer that serves page after page, growing when one is larger. */
final class ReusedBuffer implements AutoCloseable {
    private static final int MAX_PAGE_BYTES = 1 << 30;

    private final MemoryAccount memory;
    private byte @Nullable [] buffer;

    ReusedBuffer(MemoryAccount memory) {
        this.memory = memory;
    }

    /** The content is arbitrary, and that of the last result is lost. */
    PageBytes ofLength(long length) {
        Corrupt.unless(length >= 0, "its size is negative");
        if (length > MAX_PAGE_BYTES) {
            throw SluiceException.data("a page of " + length + " bytes is over the limit of 1 GiB");
        }
        if (buffer == null || buffer.length < length + PageBytes.SLACK) {
            close();
            buffer = memory.buffer((int) length + PageBytes.SLACK);
        }
        return new PageBytes(buffer, 0, (int) length);
    }

    @Override
    public void close() {
        if (buffer != null) {
            memory.free(buffer);
            buffer = null;
        }
    }
}
