package dev.sluice.exec.join;

import dev.sluice.function.ScalarFunction;
import dev.sluice.key.KeyHasher;
import dev.sluice.key.KeyTable;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.plan.Expr;
import dev.sluice.plan.Symbol;
import dev.sluice.spi.ColumnBounds;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.table.BoundsTracker;
import dev.sluice.type.Layout;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one key's values on a join's build side rule out on the probe side: files and row groups by their bounds, and rows
 * by a bitmap or a bloom filter. It learns from all build rows, spilled or not, and until then rules out nothing.
 */
public final class KeyFilter {
    /** So few values are kept exactly, which can prune partitions that lie between them. */
    private static final int MAX_LISTED = 1024;

    private static final int BLOOM_BITS_PER_ROW = 16;

    /** A bitmap is exact and quicker to test, so it may be larger than the bloom filter would be. */
    private static final int BITMAP_BITS_PER_ROW = 256;

    private static final int BITMAP_BITS_IN_CACHE = 1 << 22;
    private static final int BUDGET_SHARE = 64;

    private final int key;
    private final Type type;
    private final boolean isInteger;
    private final boolean nullsMatch;
    private boolean matchesNull;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;
    private @Nullable TreeSet<Value> listed = new TreeSet<>(Ordering::compare);
    /** For too many keys to list that are no integers. */
    private ColumnBounds span = ColumnBounds.UNKNOWN;

    /** For too many integers to list that lie too far apart for a bitmap. */
    private @Nullable KeyRanges ranges;

    private long[] bits = {};
    private boolean exact;
    private volatile boolean ready;

    KeyFilter(int key, Type type, boolean nullsMatch) {
        this.nullsMatch = nullsMatch;
        this.key = key;
        this.type = type;
        isInteger = type.layout() == Layout.WORD && !type.isFloatingPoint();
    }

    void learn(RowSpool build, MemoryAccount memory) {
        try (SpoolReader reader = new SpoolReader(build.types(), new int[] {key}, memory)) {
            KeyTable distinct = new KeyTable(List.of(type), memory);
            int[] ids = new int[Batch.MAX_ROWS];
            BoundsTracker bounds = new BoundsTracker();
            reader.forEachBatch(build, batch -> {
                list(batch, distinct, ids);
                widenRange(batch);
                if (!isInteger || nullsMatch) {
                    bounds.add(batch.column(0), batch.size());
                }
            });
            distinct.clear();
            span = bounds.bounds();
            matchesNull = nullsMatch && span.mayHaveNulls();
            Positions positions = allocateBits(build.rows(), memory) ? new Positions() : null;
            KeyRanges covering = isInteger && listed == null && !exact ? new KeyRanges() : null;
            if (positions != null || covering != null) {
                reader.forEachBatch(build, batch -> {
                    if (positions != null) {
                        set(positions.of(batch.column(0), batch.size()), batch.size());
                    }
                    if (covering != null) {
                        covering.add((WordVector) batch.column(0), batch.size());
                    }
                });
            }
            if (covering != null) {
                covering.finish();
                ranges = covering;
            }
        }
        ready = true;
    }

    private void list(Batch batch, KeyTable distinct, int[] ids) {
        int added = listed == null ? 0 : distinct.add(batch.columns(), batch.size(), ids);
        listed = distinct.size() > MAX_LISTED ? null : listed;
        for (int i = 0; listed != null && i < added; i++) {
            Value value = batch.column(0).get(distinct.newRows()[i]);
            if (!value.isNull()) {
                listed.add(value);
            }
        }
    }

    /** Spools give integers as flat vectors. */
    private void widenRange(Batch batch) {
        if (isInteger) {
            WordVector values = (WordVector) batch.column(0);
            long[] words = values.words();
            for (int i = 0; i < batch.size(); i++) {
                if (!values.isNull(i)) {
                    min = Math.min(min, words[i]);
                    max = Math.max(max, words[i]);
                }
            }
        }
    }

    private boolean allocateBits(long rows, MemoryAccount memory) {
        long affordableBits = Math.min(1L << 32, memory.pool().limit() / BUDGET_SHARE * Byte.SIZE);
        long width = max - min;
        exact = isInteger
                && min <= max
                && width >= 0
                && width < Math.min(affordableBits, Math.max(BITMAP_BITS_IN_CACHE, rows * BITMAP_BITS_PER_ROW));
        long wantedBits = exact ? width + 1 : Long.highestOneBit(Math.max(2 * Long.SIZE, rows * BLOOM_BITS_PER_ROW));
        if (wantedBits > affordableBits) {
            return false;
        }
        // A bitmap has a last word of zeros for the values outside its range.
        bits = memory.words((int) Math.ceilDiv(wantedBits, Long.SIZE) + (exact ? 1 : 0));
        return true;
    }

    private void set(Positions positions, int count) {
        for (int i = 0; i < count; i++) {
            bits[positions.words[i]] |= positions.masks[i];
        }
        if (exact) {
            bits[bits.length - 1] = 0;
        }
    }

    public boolean isReady() {
        return ready;
    }

    /** Whether rows with these bounds may hold a key of the build side. Any thread may ask at any time. */
    public boolean mayMatch(ColumnBounds bounds) {
        if (!ready || (matchesNull && bounds.mayHaveNulls())) {
            return true;
        }
        if (!bounds.mayHaveValues()) {
            return false;
        }
        if (listed != null) {
            for (Value key : bounds.min() == null ? listed : listed.tailSet(bounds.min())) {
                if (bounds.max() != null && Ordering.compare(key, bounds.max()) > 0) {
                    return false;
                }
                if (bounds.mayContain(key)) {
                    return true;
                }
            }
            return false;
        }
        if (!isInteger) {
            return inOrder(bounds.min(), span.max()) && inOrder(span.min(), bounds.max());
        }
        long low = bounds.min() == null ? min : Math.max(min, bounds.min().word());
        long high = bounds.max() == null ? max : Math.min(max, bounds.max().word());
        return low <= high && (ranges != null ? ranges.meets(low, high) : bitmapMeets(low - min, high - min));
    }

    private static boolean inOrder(@Nullable Value low, @Nullable Value high) {
        return low == null || high == null || Ordering.compare(low, high) <= 0;
    }

    /** A scan that reads ahead may still ask while the bitmap is freed. */
    private boolean bitmapMeets(long first, long last) {
        long[] set = bits;
        int lastWord = (int) (last >>> 6);
        long mask = -1L << first;
        for (int word = (int) (first >>> 6); word <= lastWord && word < set.length; word++) {
            if ((set[word] & mask & (word == lastWord ? -1L >>> ~last : -1L)) != 0) {
                return true;
            }
            mask = -1L;
        }
        return set.length == 0;
    }

    /** A condition on the probe side's column that is true at least for the build's keys; empty if there is none. */
    public Optional<Expr> conditionOn(Symbol column) {
        if (!ready || bits.length == 0 || matchesNull) {
            return Optional.empty();
        }
        ScalarFunction test = new ScalarFunction(
                "join_filter", List.of(type), Type.BOOLEAN, new ScalarFunction.Traits(true, false, false), () -> {
                    Positions positions = new Positions();
                    return (arguments, count, result) ->
                            test(positions.of(arguments[0], count), count, ((WordVector) result).words());
                });
        return Optional.of(new Expr.Call(test, List.of(column), null));
    }

    private void test(Positions positions, int count, long[] passed) {
        long[] set = bits;
        for (int i = 0; i < count; i++) {
            long missing = ~set[positions.words[i]] & positions.masks[i];
            passed[i] = ((missing | -missing) >>> 63) ^ 1;
        }
    }

    void free() {
        ready = false;
        bits = new long[0];
    }

    /** For each value of a batch, a word of the filter and the bits in it. What NULL gets does not matter. */
    private final class Positions {
        final int[] words = new int[Batch.MAX_ROWS];
        final long[] masks = new long[Batch.MAX_ROWS];
        private final KeyHasher hasher = new KeyHasher(List.of(type), 0);

        Positions of(Vector values, int count) {
            if (exact) {
                inBitmap(((WordVector) values).words(), count);
            } else {
                inBloomFilter(hasher.hash(new Vector[] {values}, count), count);
            }
            return this;
        }

        private void inBitmap(long[] values, int count) {
            long outside = bits.length - 1L;
            for (int i = 0; i < count; i++) {
                long offset = values[i] - min;
                words[i] = (int) Math.min(offset >>> 6, outside);
                masks[i] = 1L << offset;
            }
        }

        private void inBloomFilter(long[] hashes, int count) {
            int shift = Long.SIZE - Integer.numberOfTrailingZeros(bits.length);
            for (int i = 0; i < count; i++) {
                long hash = hashes[i];
                words[i] = (int) (hash >>> shift);
                masks[i] = 1L << (hash >>> 14) | 1L << (hash >>> 20) | 1L << (hash >>> 26) | 1L << (hash >>> 32);
            }
        }
    }
}
