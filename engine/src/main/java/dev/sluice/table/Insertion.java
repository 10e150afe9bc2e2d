package dev.sluice.table;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.ColumnSpec;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Rows on their way into a table from several threads. */
public final class Insertion {
    private final MemoryTable table;
    private final List<Type> types;
    private final MemoryAccount scratch;
    private final Map<Integer, List<RowGroup>> parts = new TreeMap<>();

    /** {@code types} start with those of the table. */
    Insertion(MemoryTable table, List<Type> types, MemoryAccount scratch) {
        this.table = table;
        this.types = types;
        this.scratch = scratch;
    }

    /** One thread's access. It writes numbered parts, which the table gets in the order of their numbers. */
    public final class Writer {
        private final RowGroupWriter groups = new RowGroupWriter(types, table.storage(), scratch, this::add);
        private int part;

        private Writer() {}

        public void beginPart(int number) {
            part = number;
        }

        public void append(Batch batch) {
            groups.append(batch);
        }

        public void endPart() {
            groups.flush();
        }

        private void add(RowGroup group) {
            checkNotNull(group);
            synchronized (Insertion.this) {
                parts.computeIfAbsent(part, _ -> new ArrayList<>()).add(group);
            }
        }
    }

    public Writer newWriter() {
        return new Writer();
    }

    private void checkNotNull(RowGroup group) {
        for (int i = 0; i < table.declared().size(); i++) {
            ColumnSpec column = table.declared().get(i);
            if (column.notNull() && group.bounds().get(i).mayHaveNulls()) {
                throw ColumnSpec.nullRefused(column.name(), MemoryTable.label(table.name()));
            }
        }
    }

    /** Asked after all writers have ended their parts. */
    public long rows() {
        return groups().stream().mapToLong(RowGroup::rows).sum();
    }

    List<RowGroup> groups() {
        return parts.values().stream().flatMap(List::stream).toList();
    }
}
