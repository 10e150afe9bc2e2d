package dev.sluice.store;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of remote files that a process reads again and again, such as the dimensions of a backfill. They are kept
 * by version, so a file that has changed is another file. Thread-safe.
 */
public final class ReadCache {
    /** Enough to recognise a range that comes back after the inputs of one round. */
    private static final int MAX_STARTS_SEEN = 8192;

    /** About what a piece takes beside its bytes. */
    private static final int PIECE_OVERHEAD_BYTES = 256;

    private final LinkedHashMap<StoredFile, Pieces> kept = new LinkedHashMap<>();

    /** Hashes of the places where reads began. A collision only lets a file in early. */
    private final LinkedHashSet<Integer> startsSeen = new LinkedHashSet<>();

    private long capacity;
    private long bytes;
    private long round;

    /** Ranges of one file by their starts. None overlap. */
    private static final class Pieces {
        final TreeMap<Long, byte[]> byStart = new TreeMap<>();
        long bytes;
        long lastRound;
    }

    public ReadCache(long capacity) {
        this.capacity = capacity;
    }

    public synchronized long capacity() {
        return capacity;
    }

    /** Gives its memory up for good. */
    public synchronized void disable() {
        capacity = 0;
        bytes = 0;
        kept.clear();
    }

    /** Marks the start of another transaction. After the first, a file is taken in only once a range is read again. */
    public synchronized void nextRound() {
        round++;
    }

    /** As {@link Store#read}. */
    interface Source {
        void read(StoredFile file, long position, byte[] into, int start, int length);
    }

    void read(Source source, StoredFile file, long position, byte[] into, int start, int length) {
        if (!copy(file, position, into, start, length)) {
            source.read(file, position, into, start, length);
            offer(file, position, into, start, length);
        }
    }

    /** False unless all of the range is kept. */
    private boolean copy(StoredFile file, long position, byte[] into, int start, int length) {
        for (int done = 0, count; done < length; done += count) {
            Map.Entry<Long, byte[]> piece = pieceAt(file, position + done);
            if (piece == null) {
                return false;
            }
            int offset = (int) (position + done - piece.getKey());
            count = Math.min(length - done, piece.getValue().length - offset);
            System.arraycopy(piece.getValue(), offset, into, start + done, count);
        }
        return true;
    }

    private synchronized Map.@Nullable Entry<Long, byte[]> pieceAt(StoredFile file, long position) {
        Pieces pieces = kept.get(file);
        if (pieces == null) {
            return null;
        }
        pieces.lastRound = round;
        kept.putLast(file, pieces);
        Map.Entry<Long, byte[]> piece = pieces.byStart.floorEntry(position);
        return piece != null && position < piece.getKey() + piece.getValue().length ? piece : null;
    }

    private synchronized void offer(StoredFile file, long position, byte[] from, int start, int length) {
        boolean isNew = startsSeen.add(Objects.hash(file.path(), file.etag(), position));
        if (startsSeen.size() > MAX_STARTS_SEEN) {
            startsSeen.removeFirst();
        }
        if (round > 1 && isNew && !kept.containsKey(file)) {
            return;
        }
        for (long at = position, end = position + length, next; at < end; at = next) {
            Map.Entry<Long, byte[]> piece = pieceAt(file, at);
            if (piece != null) {
                next = piece.getKey() + piece.getValue().length;
                continue;
            }
            if (!makeRoom(end - at + PIECE_OVERHEAD_BYTES)) {
                return;
            }
            Pieces pieces = kept.computeIfAbsent(file, _ -> new Pieces());
            next = Math.min(end, Objects.requireNonNullElse(pieces.byStart.higherKey(at), end));
            int offset = start + (int) (at - position);
            pieces.byStart.put(at, Arrays.copyOfRange(from, offset, offset + (int) (next - at)));
            pieces.lastRound = round;
            pieces.bytes += next - at + PIECE_OVERHEAD_BYTES;
            bytes += next - at + PIECE_OVERHEAD_BYTES;
        }
    }

    /** Files that the last round used stay, or dimensions that do not all fit would push each other out in turn. */
    private boolean makeRoom(long wanted) {
        while (bytes + wanted > capacity) {
            if (kept.isEmpty() || kept.firstEntry().getValue().lastRound >= round - 1) {
                return false;
            }
            bytes -= kept.pollFirstEntry().getValue().bytes;
        }
        return true;
    }
}
