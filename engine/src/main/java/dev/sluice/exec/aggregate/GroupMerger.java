package dev.sluice.exec.aggregate;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.exec.pipeline.Workers;
import dev.sluice.function.AggregateFunction;
import dev.sluice.key.HashPartitioner;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Brings several workers' tables together: their groups are split by hash, and each partition is merged by itself. */
final class GroupMerger extends NumberedSource {
    /** A partition of about this many groups merges within the processor's cache. */
    private static final int GROUPS_PER_PARTITION = 1 << 16;

    /** More would cut each batch into pieces too small to copy quickly. */
    private static final int MAX_PARTITION_BITS = 6;

    private final List<Type> keyTypes;
    private final List<AggregateFunction> functions;
    private final MemoryAccount memory;
    private final List<Type> partialTypes;

    /** For each table, its rows in each partition. */
    private RowBuffer[][] partials = {};

    private int partitions;

    GroupMerger(List<Type> keyTypes, List<AggregateFunction> functions, MemoryAccount memory) {
        this.keyTypes = keyTypes;
        this.functions = functions;
        this.memory = memory;
        partialTypes = Stream.concat(
                        keyTypes.stream(), functions.stream().flatMap(function -> function.partialTypes().stream()))
                .toList();
    }

    /** Empties the tables into the partitions. */
    void collect(List<GroupTable> tables, Workers workers) {
        long groups = tables.stream().mapToLong(GroupTable::size).sum();
        int bits = Math.min(MAX_PARTITION_BITS, Long.SIZE - Long.numberOfLeadingZeros(groups / GROUPS_PER_PARTITION));
        partitions = 1 << bits;
        partials = new RowBuffer[tables.size()][partitions];
        workers.forEach(tables.size(), table -> {
            RowBuffer[] buffers = partials[table];
            Arrays.setAll(buffers, _ -> new RowBuffer(partialTypes, memory));
            HashPartitioner partitioner = new HashPartitioner(keyTypes, partialTypes.size(), bits);
            tables.get(table)
                    .export(batch -> partitioner.split(batch, (partition, rows) -> buffers[partition].append(rows)));
        });
    }

    @Override
    protected int morselCount() {
        return partitions;
    }

    @Override
    protected MorselReader newMorselReader() {
        GroupTable merged = new GroupTable(keyTypes, functions, memory);
        return (partition, consumer) -> {
            for (RowBuffer[] buffers : partials) {
                buffers[partition].forEachBatch(merged::merge);
                buffers[partition].clear();
            }
            merged.finish(consumer);
        };
    }
}
