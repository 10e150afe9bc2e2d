package dev.sluice.exec.write;

import dev.sluice.exec.sort.SortSink;
import dev.sluice.exec.sort.SortSpec;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.CopyTarget;
import dev.sluice.type.Type;
import java.util.List;

/**
 * Rows that are spread over so many partitions that adding them to each would cost a lock and a copy for every few. They
 * are sorted by partition instead, and written at the end, one partition after another. A partition's deferred rows come
 * after its others, so once one morsel defers rows all later ones do.
 */
final class DeferredRows {
    private final SortSink sort;
    private final boolean ordered;
    private int lastBegun;
    private volatile int firstDeferring = Integer.MAX_VALUE;

    DeferredRows(CopyTarget target, List<Type> types, boolean ordered, int threads, MemoryAccount memory) {
        this.ordered = ordered;
        sort = new SortSink(SortSpec.grouping(types, target.partitionColumns(), List.of(), threads, memory));
    }

    SortSink sort() {
        return sort;
    }

    synchronized void begin(int morsel) {
        lastBegun = Math.max(lastBegun, morsel);
    }

    /** Defers the rest of this morsel if that keeps the order, and else the morsels that have not begun. */
    synchronized void start(int morsel) {
        firstDeferring = ordered ? Math.min(firstDeferring, morsel == lastBegun ? morsel : lastBegun + 1) : 0;
    }

    boolean includes(int morsel) {
        return morsel >= firstDeferring;
    }

    boolean isStarted() {
        return firstDeferring != Integer.MAX_VALUE;
    }
}
