package dev.sluice.table;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spool.RowSpool;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The memory of all versions of one table. They share what a change leaves alone, so it frees by what is still reached. */
final class TableStorage implements AutoCloseable {
    private final MemoryAccount memory;
    private final List<RowSpool> spools = new ArrayList<>();
    private boolean changed;

    TableStorage(MemoryAccount memory) {
        this.memory = memory;
    }

    MemoryAccount memory() {
        return memory;
    }

    synchronized RowSpool newSpool(Type type) {
        changed = true;
        spools.add(new RowSpool(List.of(type), memory));
        return spools.getLast();
    }

    /** Hears that a version may have gone. */
    synchronized void noteChange() {
        changed = true;
    }

    /** Frees all that these versions do not hold. */
    synchronized void retain(List<MemoryTable> versions) {
        if (changed) {
            Set<RowSpool> kept = new HashSet<>();
            versions.forEach(version -> version.rowGroups().forEach(group -> kept.addAll(group.columns())));
            spools.stream().filter(spool -> !kept.contains(spool)).forEach(RowSpool::clear);
            spools.retainAll(kept);
            // An older version will go without further notice.
            changed = versions.stream().distinct().count() > 1;
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
