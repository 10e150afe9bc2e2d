package dev.sluice.exec.join;

import dev.sluice.exec.pipeline.NumberedSource;
import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spool.HashPartitions;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import java.util.List;

/**
 * Puts the output of a partitioned join back into its morsels, for later steps that count on a morsel holding all rows
 * of a partition. Several morsels may share a group, since their union is as good a morsel.
 */
final class MorselRegrouping extends NumberedSource implements Sink {
    /** The extra column that carries a probe row's group through the join. */
    static final Type GROUP_TYPE = Type.INTEGER;

    private final List<Type> types;
    private final HashPartitions groups;
    private final MemoryAccount memory;

    /** The rows that it takes have the group as their first column; those that it gives do not. */
    MorselRegrouping(List<Type> types, MemoryAccount memory) {
        this.types = types;
        this.memory = memory;
        groups = new HashPartitions(types, 1, HashPartitions.MAX_BITS, 0, memory);
    }

    static Vector groupOf(int morsel) {
        return DictionaryVector.constant(Value.ofWord(GROUP_TYPE, morsel));
    }

    @Override
    public Receiver newReceiver() {
        HashPartitions.Writer writer = groups.newWriter();
        return Receiver.of(writer::add, writer::flush);
    }

    @Override
    protected int morselCount() {
        return groups.count();
    }

    @Override
    protected MorselReader newMorselReader() {
        SpoolReader reader = new SpoolReader(types, Rows.range(1, types.size() - 1, new int[types.size() - 1]), memory);
        return (group, consumer) -> reader.drain(groups.get(group), consumer);
    }
}
