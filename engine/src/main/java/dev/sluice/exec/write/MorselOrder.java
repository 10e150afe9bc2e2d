package dev.sluice.exec.write;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets rows into their partitions in the order of their morsels. The earliest unfinished morsel has the turn and adds
 * rows directly; later ones hold theirs, as far as the budget goes.
 */
final class MorselOrder {
    /** Fewer rows are not worth a buffer of their own. */
    private static final int MIN_ROWS_HELD_APART = 256;

    /** Rows that their partition can take over as they are or, if there is none, rows that are yet to be split. */
    private record Held(@Nullable PartitionBuffer partition, RowBuffer rows) {}

    private final Partitions partitions;
    private final WriteBudget budget;
    private final List<Type> types;
    private final MemoryAccount memory;
    private final Map<Integer, Morsel> endedEarly = new HashMap<>();
    private volatile int turn;

    MorselOrder(Partitions partitions, List<Type> types, MemoryAccount memory) {
        this.partitions = partitions;
        this.types = types;
        this.memory = memory;
        budget = partitions.budget();
    }

    Morsel begin(int number, PartitionSplitter splitter) {
        return new Morsel(number, splitter);
    }

    synchronized void requireNoneWaiting() {
        if (!endedEarly.isEmpty()) {
            throw new IllegalStateException("Morsel " + turn + " never ended, though later ones did");
        }
    }

    private synchronized void ended(Morsel morsel) {
        endedEarly.put(morsel.number, morsel);
        int next = turn;
        for (Morsel due = endedEarly.remove(next); due != null; due = endedEarly.remove(next)) {
            due.handOver(morsel.splitter);
            next++;
        }
        turn = next;
    }

    /** One worker's morsel. */
    final class Morsel {
        private final int number;
        private final PartitionSplitter splitter;
        private final List<Held> held = new ArrayList<>();
        private long heldBytes;
        private boolean hasTurn;

        private Morsel(int number, PartitionSplitter splitter) {
            this.number = number;
            this.splitter = splitter;
        }

        /** Encodes runs, or waits, until a batch has a place to go. Tells whether that is its partitions. */
        boolean awaitTurnOrRoom() {
            if (!hasTurn) {
                partitions.backlog().workUntil(() -> turn == number || budget.mayHoldMore());
                hasTurn = turn == number;
                if (hasTurn) {
                    handOver(splitter);
                    partitions.backlog().wake();
                }
            }
            return hasTurn;
        }

        void hold(Batch batch) {
            PartitionBuffer sole = splitter.solePartition(batch);
            if (batch.size() < MIN_ROWS_HELD_APART
                    && !held.isEmpty()
                    && held.getLast().partition() != sole) {
                sole = null;
            }
            RowBuffer rows = bufferFor(sole);
            long before = rows.bytes();
            rows.append(sole == null ? batch : splitter.written(batch));
            long grown = rows.bytes() - before;
            heldBytes += grown;
            budget.held.addAndGet(grown);
        }

        /** A buffer is no larger than a run, so that they can be encoded and freed one by one. */
        private RowBuffer bufferFor(@Nullable PartitionBuffer partition) {
            Held last = held.isEmpty() ? null : held.getLast();
            if (last == null
                    || last.partition() != partition
                    || last.rows().size() >= partitions.runRows()
                    || last.rows().bytes() >= partitions.runBytes()) {
                last = new Held(
                        partition, partition == null ? new RowBuffer(types, memory) : partitions.newRowBuffer());
                held.add(last);
            }
            return last.rows();
        }

        void end() {
            ended(this);
            partitions.backlog().wake();
        }

        /** Takes the calling worker's splitter, since this morsel's own may be busy with a later one. */
        private void handOver(PartitionSplitter callers) {
            for (Held next : held) {
                if (next.partition() != null) {
                    next.partition().adopt(next.rows());
                } else {
                    next.rows().forEachBatch(batch -> {
                        callers.split(batch, PartitionBuffer::append);
                        partitions.keepWithinBudget();
                    });
                    next.rows().clear();
                }
            }
            held.clear();
            budget.held.addAndGet(-heldBytes);
            heldBytes = 0;
        }
    }
}
