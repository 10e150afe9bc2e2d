package dev.sluice.exec.join;

import dev.sluice.exec.pipeline.Receiver;
import dev.sluice.exec.pipeline.Sink;
import dev.sluice.exec.pipeline.Source;
import dev.sluice.exec.pipeline.Transform;
import dev.sluice.memory.MemoryAccount;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A join: {@link #build()} takes one side whole, and then the other passes through this transform. */
public final class HashJoin implements Transform {
    private final JoinSpec spec;
    private final MemoryAccount memory;
    private final JoinTable table;

    /** Which build rows found a partner, if that matters. Workers only ever set flags, so they need no lock. */
    private boolean @Nullable [] matched;

    public HashJoin(JoinSpec spec, MemoryAccount memory) {
        this.spec = spec;
        this.memory = memory;
        table = new JoinTable(spec, memory);
    }

    public Sink build() {
        return table;
    }

    @Override
    public Receiver attach(Receiver next) {
        return new JoinProbe(spec, table, spec.build().keepsUnmatched() ? matched() : null, next);
    }

    @Override
    public Optional<Source> remainder() {
        return spec.build().keepsUnmatched()
                ? Optional.of(new UnmatchedBuildRows(spec, table, matched()))
                : Optional.empty();
    }

    private synchronized boolean[] matched() {
        if (matched == null) {
            memory.reserve(table.rowCount());
            matched = new boolean[table.rowCount()];
        }
        return matched;
    }
}
