package dev.sluice.exec.write;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.type.Ordering;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All partitions of one COPY, and what they share. */
final class Partitions {
    private record Sized(PartitionBuffer partition, long bytes) {}

    private final CopyTarget target;
    private final List<Type> writtenTypes;
    private final MemoryAccount memory;
    private final WriteBudget budget;
    private final Backlog backlog = new Backlog();
    private final int runRows;
    private final long runBytes;

    /** By SQL's equality, so that workers agree on a partition whichever form of its key each met first. */
    private final Map<Value[], PartitionBuffer> byKey =
            new TreeMap<>((left, right) -> Arrays.compare(left, right, Ordering::compare));

    Partitions(CopyTarget target, List<Type> writtenTypes, Resources resources, MemoryAccount memory) {
        this.target = target;
        this.writtenTypes = writtenTypes;
        this.memory = memory;
        budget = new WriteBudget(resources, memory);
        runRows = target.runRows();
        runBytes = target.runBytes();
    }

    synchronized PartitionBuffer get(List<Value> key) {
        return byKey.computeIfAbsent(
                key.toArray(new Value[0]), _ -> new PartitionBuffer(this, new PartitionOutput(target, key)));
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

    int runRows() {
        return runRows;
    }

    long runBytes() {
        return Math.min(runBytes, budget.maxRunBytes());
    }

    /** If unfinished runs take too much memory, cuts the largest short. */
    void keepWithinBudget() {
        budget.refresh();
        if (budget.pending.get() > budget.maxPendingBytes()) {
            flushLargest();
        }
    }

    /** Frees half of the share at once, so that sorting all partitions is rare. */
    private synchronized void flushLargest() {
        long excess = budget.pending.get() - budget.maxPendingBytes() / 2;
        if (excess <= budget.maxPendingBytes() / 2) {
            return;
        }
        for (Sized next : largestFirst()) {
            if (excess > 0) {
                next.partition().flush();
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
