package dev.sluice.parquet.decode;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** The bytes of a column chunk from front to back. They arrive in pieces, so a chunk can be larger than memory. */
public abstract class ChunkBytes extends InputStream {
    private ByteBuffer piece = ByteBuffer.allocate(0);
    private long remaining;

    protected ChunkBytes(long length) {
        remaining = length;
    }

    /** The next bytes, at least one, in an array. The piece before is no longer needed. */
    protected abstract ByteBuffer nextPiece();

    @Override
    public final int read() {
        return remaining == 0 ? -1 : take(1).get() & 0xFF;
    }

    @Override
    public final int read(byte[] into, int at, int length) {
        if (length == 0 || remaining == 0) {
            return length == 0 ? 0 : -1;
        }
        ByteBuffer taken = take(length);
        int count = taken.remaining();
        taken.get(into, at, count);
        return count;
    }

    /** The next {@code length} bytes in one array: where they lie or, if they span pieces, in the spare buffer. */
    final ByteBuffer contiguous(int length, ReusedBuffer spare) {
        checkRoom(length);
        ByteBuffer first = length == 0 ? piece.slice(0, 0) : take(length);
        if (first.remaining() == length) {
            return first;
        }
        ByteBuffer joined =
                ByteBuffer.wrap(spare.ofLength(length).data, 0, length).put(first);
        while (joined.hasRemaining()) {
            joined.put(take(joined.remaining()));
        }
        return joined.flip();
    }

    final void discard(int length) {
        checkRoom(length);
        for (int left = length; left > 0; ) {
            left -= take(left).remaining();
        }
    }

    final boolean isAtEnd() {
        return remaining == 0;
    }

    private void checkRoom(int length) {
        Corrupt.unless(length >= 0 && length <= remaining, "it runs past the end of its column");
    }

    private ByteBuffer take(int atMost) {
        if (!piece.hasRemaining()) {
            piece = nextPiece();
        }
        ByteBuffer taken = piece.slice(piece.position(), Math.min(atMost, piece.remaining()));
        piece.position(piece.position() + taken.remaining());
        remaining -= taken.remaining();
        return taken;
    }
}
