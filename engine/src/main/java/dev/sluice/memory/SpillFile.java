package dev.sluice.memory;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * One account's spilled blocks. The file loses its name as soon as it is open, so no other run can meet it, and the
 * system frees it however this process ends. It is no channel, which one interrupted thread would close for all.
 */
final class SpillFile implements AutoCloseable {
    /** Where a block lies, and its length there, which is less than its own if it is compressed. */
    record Extent(long position, int storedLength, boolean compressed) {}

    /** Compressing costs about as much as writing, so it must save at least this share. */
    private static final double WORTHWHILE_SAVING = 0.4;

    private static final int BLOCKS_BEFORE_TRYING_AGAIN = 64;

    private final SpillSpace space;
    private final String purpose;
    private final Map<Integer, ArrayDeque<Long>> gapsBySize = new HashMap<>();
    private final AtomicInteger blocksToLeavePlain = new AtomicInteger();
    private @Nullable RandomAccessFile file;
    private long size;
    private long written;
    private boolean closed;

    SpillFile(SpillSpace space, String purpose) {
        this.space = space;
        this.purpose = purpose;
    }

    synchronized long written() {
        return written;
    }

    Extent write(byte[] bytes, int length) {
        try {
            if (blocksToLeavePlain.getAndUpdate(left -> Math.max(0, left - 1)) == 0) {
                byte[] packed = new byte[Snappy.maxCompressedLength(length)];
                int packedLength = Snappy.compress(bytes, 0, length, packed, 0);
                if (packedLength <= length * (1 - WORTHWHILE_SAVING)) {
                    return new Extent(append(packed, packedLength), packedLength, true);
                }
                blocksToLeavePlain.set(BLOCKS_BEFORE_TRYING_AGAIN);
            }
            return new Extent(append(bytes, length), length, false);
        } catch (IOException e) {
            throw failure("write to", e);
        }
    }

    void read(Extent extent, byte[] into) {
        try {
            byte[] stored = extent.compressed() ? new byte[extent.storedLength()] : into;
            synchronized (this) {
                requireNonNull(file).seek(extent.position());
                file.readFully(stored, 0, extent.storedLength());
            }
            if (extent.compressed()) {
                Snappy.uncompress(stored, 0, stored.length, into, 0);
            }
        } catch (IOException e) {
            throw failure("read from", e);
        }
    }

    /** Lets a later block of about the same size take its place. */
    synchronized void free(Extent extent) {
        gapsBySize
                .computeIfAbsent(MemoryAccount.roundUp(extent.storedLength()), _ -> new ArrayDeque<>())
                .add(extent.position());
    }

    private synchronized long append(byte[] bytes, int length) throws IOException {
        if (closed) {
            // Another operator is evicting a block whose owner has just finished.
            return 0;
        }
        if (file == null) {
            Path path = SpillSpace.newFileIn(Files.createDirectories(space.directory()));
            try {
                file = new RandomAccessFile(path.toFile(), "rw");
            } finally {
                Files.delete(path);
            }
        }
        long position = place(MemoryAccount.roundUp(length));
        file.seek(position);
        file.write(bytes, 0, length);
        written += length;
        space.countWritten(length);
        return position;
    }

    private long place(int room) {
        ArrayDeque<Long> gaps = gapsBySize.get(room);
        if (gaps != null && !gaps.isEmpty()) {
            return gaps.removeLast();
        }
        if (!space.tryGrow(room)) {
            throw new SluiceException(
                    ErrorKind.MEMORY,
                    "Out of spill space in " + purpose + ": the limit of " + ByteSizes.text(space.limit())
                            + " is used up. Raise --max-temp (max_temp_directory_size) or --memory");
        }
        size += room;
        return size - room;
    }

    private SluiceException failure(String action, IOException cause) {
        return new SluiceException(
                ErrorKind.MEMORY,
                "Cannot " + action + " the spill file of " + purpose + " in " + space.directory() + " ("
                        + cause.getMessage()
                        + "). Give --temp-dir (temp_directory) a folder with more room, or raise --memory",
                cause);
    }

    @Override
    public synchronized void close() {
        closed = true;
        space.shrink(size);
        size = 0;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure("close", e);
        }
    }
}
