package dev.sluice.exec.write;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** All partitions of one COPY, and what they share. */
final class Partitions {
    /** About what a partition's objects take on the heap while it has no rows in memory. */
    private static final int PARTITION_BYTES = 512;

    private record Sized(PartitionBuffer partition, long bytes) {}

    private final CopyTarget target;
    private final List<Type> writtenTypes;
    private final MemoryAccount memory;
    private final WriteBudget budget;
    private final Backlog backlog = new Backlog();
    private final AtomicLong written = new AtomicLong();
    private final int runRows;
    private final long runBytes;

    /** By SQL's equality, so that workers agree on a partition whichever form of its key each met first. */
    private final Map<Value[], PartitionBuffer> byKey =
            new TreeMap<>((left, right) -> Arrays.compare(left, right, Ordering::compare));

    Partitions(CopyTarget target, List<Type> writtenTypes, int threads, MemoryAccount memory) {
        this.target = target;
        this.writtenTypes = writtenTypes;
        this.memory = memory;
        budget = new WriteBudget(threads, memory.pool());
        runRows = target.runRows();
        runBytes = target.runBytes();
    }

    synchronized PartitionBuffer get(List<Value> key) {
        return byKey.computeIfAbsent(key.toArray(new Value[0]), _ -> {
            memory.reserve(PARTITION_BYTES);
            return new PartitionBuffer(this, new PartitionOutput(target, key));
        });
    }

    void countWritten(long rows) {
        written.addAndGet(rows);
    }

    /** Rows take many ways to their files. A fault in one must fail the job, not publish fewer rows. */
    void requireWritten(long rows) {
        if (written.get() != rows) {
            throw new IllegalStateException("A COPY took " + rows + " rows but wrote " + written.get());
        }
    }

    WriteBudget budget() {
        return budget;
    }

    Backlog backlog() {
        return backlog;
    }

    /** A buffer for the written columns. */
    RowBuffer newRowBuffer() {
        return new RowBuffer(writtenTypes, memory);
    }

    RowSpool newSpool() {
        return new RowSpool(writtenTypes, memory);
    }

    /** Brings a spool's rows back into memory, and empties it. */
    RowBuffer load(RowSpool spool) {
        RowBuffer rows = newRowBuffer();
        try (SpoolReader reader = new SpoolReader(writtenTypes, memory)) {
            reader.drain(spool, rows::append);
        }
        return rows;
    }

    int runRows() {
        return runRows;
    }

    long runBytes() {
        return Math.min(runBytes, budget.maxRunBytes());
    }

    /** Encodes the runs that are full, and keeps the others within the budget. */
    void catchUp() {
        backlog.work();
        keepWithinBudget();
    }

    /** If unfinished runs take too much memory, moves the largest to spools. */
    void keepWithinBudget() {
        budget.refresh();
        if (budget.pending.get() > budget.maxPendingBytes()) {
            spoolLargest();
        }
    }

    /** Frees half of the share at once, so that sorting all partitions is rare. */
    private synchronized void spoolLargest() {
        long excess = budget.pending.get() - budget.maxPendingBytes() / 2;
        if (excess <= budget.maxPendingBytes() / 2) {
            return;
        }
        for (Sized next : largestFirst()) {
            if (excess > 0) {
                next.partition().moveToSpool();
                excess -= next.bytes();
            }
        }
    }

    /** The largest go first, so that workers end at about the same time. */
    synchronized void endAll() {
        for (Sized next : largestFirst()) {
            next.partition().end();
        }
    }

    private List<Sized> largestFirst() {
        List<Sized> all = new ArrayList<>(byKey.size());
        for (PartitionBuffer partition : byKey.values()) {
            all.add(new Sized(partition, partition.bytes()));
        }
        all.sort((left, right) -> Long.compare(right.bytes(), left.bytes()));
        return all;
    }
}
