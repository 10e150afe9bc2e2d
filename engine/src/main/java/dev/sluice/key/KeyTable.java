package dev.sluice.key;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each distinct key an id: 0, 1, 2 and so on, in order of arrival. NULL equals NULL here.
 *
 * <p>Every key column becomes words. The table watches their ranges, packs narrow keys into one word, and indexes an
 * array with it when that is dense enough; when a batch falls outside, it lays itself out anew. One thread adds; when
 * none does, many may find and read.
 */
public final class KeyTable {
    public static final int NOT_FOUND = -1;

    /** An array this small beats hashing however few keys it holds. */
    private static final int ALWAYS_DIRECT_BITS = 16;

    private static final int MAX_DIRECT_BITS = 28;

    /** At this many 4-byte places for each key an array takes about the memory of a hash table. */
    private static final int DIRECT_PLACES_PER_KEY = 8;

    private final MemoryAccount memory;
    private final KeyColumn[] columns;
    private final Lane[] lanes;
    private final Encoding adding;
    private final int[] newRows = new int[Batch.MAX_ROWS];
    private @Nullable Rebuilder rebuilder;
    private @Nullable KeyIndex index;
    private boolean packed;
    private int size;
    private int expectedSize;

    public KeyTable(List<Type> types, MemoryAccount memory) {
        this.memory = memory;
        columns = new KeyColumn[types.size()];
        Arrays.setAll(columns, i -> KeyColumn.of(types.get(i), memory));
        lanes = new Lane[Arrays.stream(columns).mapToInt(KeyColumn::laneCount).sum()];
        Arrays.setAll(lanes, _ -> new Lane(memory));
        adding = new Encoding(true);
    }

    public int size() {
        return size;
    }

    public long bytes() {
        long bytes = index == null ? 0 : index.bytes();
        for (KeyColumn column : columns) {
            bytes += column.bytes();
        }
        for (Lane lane : lanes) {
            bytes += lane.bytes();
        }
        return bytes;
    }

    /** Says how many keys are likely, which saves growing in steps. */
    public void expect(int keys) {
        expectedSize = keys;
    }

    /**
     * Writes the id of each row's key to {@code ids}, adding the keys that are new.
     *
     * @return how many were new; {@link #newRows()} tells which
     */
    public int add(Vector[] keys, int count, int[] ids) {
        if (count == 0) {
            return 0;
        }
        KeyWords words = adding.encode(keys, count);
        KeyIndex current = index;
        long needed = size + (long) count;
        if (widenLanes(words, count) || current == null || needed > current.capacity()) {
            // The first batches often move the windows, so an index is not made large until it has filled up once.
            current = rebuild(current == null || size < Batch.MAX_ROWS ? needed : Math.max(needed, expectedSize));
        }
        words.computeCodes(count, packed);
        int added = current.findOrAdd(words, count, size, ids, newRows);
        if (added > 0) {
            for (int i = 0; i < lanes.length; i++) {
                lanes[i].append(size, words.inputs[i], newRows, added);
            }
            for (int i = 0; i < columns.length; i++) {
                columns[i].added(keys[i], newRows, added);
            }
            size += added;
        }
        return added;
    }

    /** The rows of the last added batch that brought new keys, in ascending order, which is that of their ids. */
    public int[] newRows() {
        return newRows;
    }

    /**
     * If the keys fill most of their range, makes a key's place in that range its id, which a finder gets from a bitmap
     * that stays in the cache. The table can then only be searched.
     *
     * @return for each new id the old one, or {@link #NOT_FOUND} in a gap, for the caller to free; null if nothing changed
     */
    public int @Nullable [] renumberByPlace() {
        if (!(index instanceof DirectIndex direct) || direct.span() / 2 > size) {
            return null;
        }
        int[] oldIds = direct.idsByCode(memory.ints(direct.span()));
        freeIndex();
        index = new BitmapIndex(oldIds, memory);
        for (Lane lane : lanes) {
            lane.dropWords();
        }
        return oldIds;
    }

    public Finder newFinder() {
        return new Finder();
    }

    public Reader newReader() {
        return new Reader();
    }

    /** Frees the memory, leaving an empty table. Its readers stay usable, its finders do not. */
    public void clear() {
        freeIndex();
        for (KeyColumn column : columns) {
            column.clear();
        }
        for (Lane lane : lanes) {
            lane.clear();
        }
        for (KeyColumn.Encoder encoder : adding.encoders) {
            encoder.forget();
        }
        size = 0;
    }

    private boolean widenLanes(KeyWords words, int count) {
        boolean widened = false;
        for (int i = 0; i < lanes.length; i++) {
            if (!lanes[i].holdsAll(words.inputs[i], count)) {
                lanes[i].widen(words.inputs[i], count, size);
                widened = true;
            }
        }
        return widened;
    }

    private KeyIndex rebuild(long neededCapacity) {
        freeIndex();
        int bits = 0;
        for (Lane lane : lanes) {
            bits += lane.bits();
        }
        packed = bits <= KeyWords.MAX_PACKED_BITS;
        for (Lane lane : lanes) {
            if (!packed && lane.bits() > 0) {
                lane.widenFully();
            }
        }
        KeyIndex fresh = newIndex(bits, neededCapacity);
        index = fresh;
        if (size > 0) {
            if (rebuilder == null) {
                rebuilder = new Rebuilder();
            }
            rebuilder.addStoredKeys(fresh);
        }
        return fresh;
    }

    private KeyIndex newIndex(int bits, long keys) {
        if (bits <= ALWAYS_DIRECT_BITS || (bits <= MAX_DIRECT_BITS && 1L << bits <= keys * DIRECT_PLACES_PER_KEY)) {
            return new DirectIndex(bits, memory);
        }
        int slotBits = Long.SIZE - Long.numberOfLeadingZeros(2 * keys - 1);
        if (slotBits > HashIndex.MAX_SLOT_BITS) {
            throw new SluiceException(
                    ErrorKind.MEMORY,
                    "A join or aggregate is over the limit of " + (1 << (HashIndex.MAX_SLOT_BITS - 1))
                            + " keys in one table");
        }
        return new HashIndex(slotBits, bits, memory);
    }

    private void freeIndex() {
        if (index != null) {
            index.free(memory);
            index = null;
        }
    }

    private void readLanes(int firstId, int count, KeyWords into) {
        for (int i = 0; i < lanes.length; i++) {
            lanes[i].read(firstId, count, into.inputs[i]);
        }
    }

    private LaneWords[] lanesOf(int column, KeyWords words) {
        int first =
                Arrays.stream(columns, 0, column).mapToInt(KeyColumn::laneCount).sum();
        return Arrays.copyOfRange(words.inputs, first, first + columns[column].laneCount());
    }

    private final class Encoding {
        private final KeyWords words = new KeyWords(lanes);
        private final KeyColumn.Encoder[] encoders = new KeyColumn.Encoder[columns.length];

        Encoding(boolean adding) {
            Arrays.setAll(encoders, i -> columns[i].newEncoder(lanesOf(i, words), adding));
        }

        KeyWords encode(Vector[] keys, int count) {
            for (int i = 0; i < encoders.length; i++) {
                encoders[i].encode(keys[i], count);
            }
            return words;
        }
    }

    private final class Rebuilder {
        private final KeyWords words = new KeyWords(lanes);
        private final int[] ids = new int[Batch.MAX_ROWS];

        void addStoredKeys(KeyIndex fresh) {
            for (int first = 0; first < size; first += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, size - first);
                readLanes(first, count, words);
                words.computeCodes(count, packed);
                fresh.findOrAdd(words, count, first, ids, newRows);
            }
        }
    }

    /** One thread's lookups in a table that no longer changes. */
    public final class Finder {
        private final Encoding encoding = new Encoding(false);

        private Finder() {}

        /** Writes the id of each row's key, or {@link #NOT_FOUND}, to {@code ids}. */
        public void find(Vector[] keys, int count, int[] ids) {
            if (index == null) {
                Arrays.fill(ids, 0, count, NOT_FOUND);
                return;
            }
            KeyWords words = encoding.encode(keys, count);
            words.computeCodes(count, packed);
            words.markOutsiders(count);
            index.find(words, count, ids);
        }
    }

    /** One thread's access to the keys. */
    public final class Reader {
        private final KeyWords words = new KeyWords(lanes);
        private final KeyColumn.Decoder[] decoders = new KeyColumn.Decoder[columns.length];
        private final Vector[] vectors = new Vector[columns.length];

        private Reader() {
            Arrays.setAll(decoders, i -> columns[i].newDecoder(lanesOf(i, words)));
        }

        /** At most a batch of keys with consecutive ids, valid until the next call. */
        public Batch read(int firstId, int count) {
            readLanes(firstId, count, words);
            for (int i = 0; i < decoders.length; i++) {
                vectors[i] = decoders[i].decode(firstId, count, size);
            }
            return new Batch(vectors, count);
        }
    }
}
