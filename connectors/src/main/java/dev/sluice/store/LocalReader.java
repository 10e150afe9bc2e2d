package dev.sluice.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of local files, keeping a few of them open. A channel serves one read at a time, because interrupting a
 * reader closes it.
 */
final class LocalReader {
    private static final int MAX_IDLE_CHANNELS = 32;

    private final ArrayDeque<Idle> idle = new ArrayDeque<>();

    private record Idle(String version, FileChannel channel) {}

    void read(StoredFile file, long position, byte[] into, int start, int length) throws IOException {
        Path location = LocalFiles.resolve(file.path());
        FileChannel channel = open(file, location);
        try {
            for (int done = 0; done < length; ) {
                int step = Math.min(length - done, LocalFiles.MAX_TRANSFER_BYTES);
                int count = channel.read(ByteBuffer.wrap(into, start + done, step), position + done);
                if (count < 0) {
                    throw StoreErrors.changed(file);
                }
                done += count;
            }
            // Checking afterwards also catches a file that is rewritten in place during the read.
            LocalFiles.checkUnchanged(file, location);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
        keep(new Idle(versionOf(file), channel));
    }

    private static String versionOf(StoredFile file) {
        return file.isImmutable() ? file.path() : file.etag();
    }

    private FileChannel open(StoredFile file, Path location) throws IOException {
        FileChannel channel = takeIdle(versionOf(file));
        try {
            return channel != null ? channel : FileChannel.open(location);
        } catch (NoSuchFileException e) {
            throw StoreErrors.changed(file);
        }
    }

    private synchronized @Nullable FileChannel takeIdle(String version) {
        for (Iterator<Idle> entries = idle.descendingIterator(); entries.hasNext(); ) {
            Idle entry = entries.next();
            if (entry.version().equals(version)) {
                entries.remove();
                return entry.channel();
            }
        }
        return null;
    }

    private synchronized void keep(Idle entry) throws IOException {
        idle.addLast(entry);
        if (idle.size() > MAX_IDLE_CHANNELS) {
            idle.removeFirst().channel().close();
        }
    }

    synchronized void closeAll() throws IOException {
        while (!idle.isEmpty()) {
            idle.removeFirst().channel().close();
        }
    }
}
