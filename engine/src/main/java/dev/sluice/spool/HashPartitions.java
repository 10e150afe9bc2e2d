package dev.sluice.spool;

import dev.sluice.key.HashPartitioner;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.Arrays;
import java.util.List;

/** Rows split into spools by a hash of their first columns. Several threads fill it, each through its own writer. */
public final class HashPartitions {
    /** More partitions would cut each batch into pieces too small to copy quickly. */
    public static final int MAX_BITS = 6;

    private final List<Type> types;
    private final int keyCount;
    private final int bits;
    private final int level;
    private final MemoryAccount memory;
    private final RowSpool[] partitions;
    private long rowsAdded;

    /** Splitting a partition again needs a higher {@code level}, which picks an unrelated hash. */
    public HashPartitions(List<Type> types, int keyCount, int bits, int level, MemoryAccount memory) {
        this.types = types;
        this.keyCount = keyCount;
        this.bits = bits;
        this.level = level;
        this.memory = memory;
        partitions = newSpools();
    }

    /** The bits that give at least this many partitions, or else the most that are worthwhile. */
    public static int bitsFor(long partitions) {
        return Math.min(MAX_BITS, Long.SIZE - Long.numberOfLeadingZeros(Math.max(partitions, 1) - 1));
    }

    /** All rows that writers have flushed, also those read and freed since. */
    public long rowsAdded() {
        synchronized (partitions) {
            return rowsAdded;
        }
    }

    public int count() {
        return partitions.length;
    }

    /** Holds what writers have flushed. */
    public RowSpool get(int partition) {
        return partitions[partition];
    }

    public Writer newWriter() {
        return new Writer();
    }

    /** Moves all rows of a spool here. */
    public void addAll(RowSpool rows) {
        Writer writer = new Writer();
        try (SpoolReader reader = new SpoolReader(types, memory)) {
            reader.drain(rows, writer::add);
        }
        writer.flush();
    }

    private RowSpool[] newSpools() {
        RowSpool[] spools = new RowSpool[1 << bits];
        Arrays.setAll(spools, _ -> new RowSpool(types, memory));
        return spools;
    }

    /** One thread's open blocks. */
    public final class Writer {
        private final HashPartitioner partitioner =
                new HashPartitioner(types.subList(0, keyCount), types.size(), bits, level);
        private final RowSpool[] spools = newSpools();

        private Writer() {}

        public void add(Batch batch) {
            partitioner.split(batch, (partition, rows) -> spools[partition].append(rows));
        }

        /** Hands over the rows so far. */
        public void flush() {
            synchronized (partitions) {
                for (int i = 0; i < spools.length; i++) {
                    rowsAdded += spools[i].rows();
                    partitions[i].takeAll(spools[i]);
                }
            }
        }
    }
}
