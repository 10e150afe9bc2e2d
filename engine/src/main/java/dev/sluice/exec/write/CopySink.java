package dev.sluice.exec.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.Resources;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Writes a query's rows to a target, with one output for each partition that has rows. */
public final class CopySink implements Sink, AutoCloseable {
    private final CopyTarget target;
    private final List<Type> types;
    private final MemoryAccount memory;
    private final Partitions partitions;
    private final @Nullable MorselOrder order;
    private final boolean morselsEndPartitions;
    private final AtomicLong rows = new AtomicLong();

    /**
     * @param types of the COPY's columns, which are the batches' columns
     * @param ordered whether rows must reach each partition in the order of their morsels
     * @param morselsEndPartitions whether all rows of a partition are in one morsel
     */
    public CopySink(
            CopyTarget target, List<Type> types, Resources resources, boolean ordered, boolean morselsEndPartitions) {
        this.target = target;
        this.types = types;
        this.morselsEndPartitions =
                morselsEndPartitions && !target.partitionColumns().isEmpty();
        memory = resources.memory().open("the rows buffered for " + target.description());
        partitions = new Partitions(
                target, target.writtenColumns().stream().map(types::get).toList(), resources, memory);
        // A partition that is within one morsel is in order by itself.
        order = ordered && !this.morselsEndPartitions ? new MorselOrder(partitions, types, memory) : null;
    }

    @Override
    public Receiver newReceiver() {
        return new Writer();
    }

    /** Writes what is left, finishes every partition, and then finishes the target. */
    @Override
    public void finish(Workers workers) {
        if (order != null) {
            order.requireNoneWaiting();
        }
        partitions.endAll();
        Backlog backlog = partitions.backlog();
        workers.forEach(backlog.size(), _ -> requireNonNull(backlog.take()).run());
        memory.close();
        target.finish(rows.get());
    }

    /** The rows that were written. */
    public long rows() {
        return rows.get();
    }

    /** Frees the buffered rows. The target is its owner's to close. */
    @Override
    public void close() {
        memory.close();
    }

    private final class Writer implements Receiver {
        private final PartitionSplitter splitter = new PartitionSplitter(target, types, partitions, memory);
        private final Set<PartitionBuffer> seenInMorsel = new HashSet<>();
        private MorselOrder.@Nullable Morsel morsel;

        @Override
        public void beginMorsel(int number) {
            morsel = order == null ? null : order.begin(number, splitter);
        }

        @Override
        public void accept(Batch batch) {
            if (morsel == null || morsel.awaitTurnOrRoom()) {
                splitter.split(batch, this::append);
            } else {
                morsel.hold(batch);
            }
            rows.addAndGet(batch.size());
            partitions.keepWithinBudget();
            partitions.backlog().work();
        }

        private void append(PartitionBuffer partition, Batch batch) {
            partition.append(batch);
            if (morselsEndPartitions) {
                seenInMorsel.add(partition);
            }
        }

        @Override
        public void endMorsel() {
            if (morsel != null) {
                morsel.end();
            } else if (morselsEndPartitions) {
                seenInMorsel.forEach(PartitionBuffer::end);
                seenInMorsel.clear();
                partitions.backlog().work();
            }
        }
    }
}
