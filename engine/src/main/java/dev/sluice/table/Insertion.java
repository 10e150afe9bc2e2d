package dev.sluice.table;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Rows on their way into a table from several threads. The table has none of them before the commit, and all after. */
public final class Insertion implements AutoCloseable {
    private final MemoryTable table;
    private final MemoryAccount scratch;
    private final List<RowGroupWriter> writers = new ArrayList<>();
    private final Map<Integer, List<RowGroup>> parts = new TreeMap<>();

    /** The groups that nothing will hold once this is closed. */
    private final List<RowGroup> garbage = new ArrayList<>();

    public Insertion(MemoryTable table) {
        this.table = table;
        scratch = table.memory().pool().open("an insert into the table " + table.name());
    }

    /** One thread's access. It writes numbered parts, which the table gets in the order of their numbers. */
    public final class Writer {
        private final RowGroupWriter groups = newGroupWriter(this::add);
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
            synchronized (Insertion.this) {
                parts.computeIfAbsent(part, _ -> new ArrayList<>()).add(group);
            }
        }
    }

    public Writer newWriter() {
        return new Writer();
    }

    private synchronized RowGroupWriter newGroupWriter(Consumer<RowGroup> finished) {
        writers.add(new RowGroupWriter(table, scratch, group -> {
            synchronized (this) {
                garbage.add(group);
            }
            checkNotNull(group);
            finished.accept(group);
        }));
        return writers.getLast();
    }

    private void checkNotNull(RowGroup group) {
        for (int i = 0; i < group.bounds().size(); i++) {
            MemoryTable.Column column = table.declared().get(i);
            if (column.notNull() && group.bounds().get(i).mayHaveNulls()) {
                throw SluiceException.data("The column \"" + column.name() + "\" of the table \"" + table.name()
                        + "\" is NOT NULL, but a new row has NULL there. Filter such rows out, or use coalesce");
            }
        }
    }

    /** Called after all writers have ended their parts. Tells how many rows they added. */
    public long commit() {
        List<RowGroup> added = new ArrayList<>();
        parts.values().forEach(added::addAll);
        long rows = added.stream().mapToLong(RowGroup::rows).sum();

        // The table's last group is merged too, so that many small inserts leave few groups.
        List<RowGroup> stored = table.rowGroups();
        List<RowGroup> tail = stored.subList(Math.max(0, stored.size() - 1), stored.size());
        added.addAll(0, tail);
        List<RowGroup> merged = mergeSmall(added);

        garbage.addAll(tail);
        tail.clear();
        stored.addAll(merged);
        Set<RowGroup> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        kept.addAll(merged);
        garbage.removeIf(kept::contains);
        return rows;
    }

    private List<RowGroup> mergeSmall(List<RowGroup> groups) {
        List<RowGroup> result = new ArrayList<>();
        RowGroupReader reader = new RowGroupReader(table.types(), scratch);
        RowGroupWriter writer = newGroupWriter(result::add);
        for (int first = 0, end; first < groups.size(); first = end) {
            end = first + 1;
            while (groups.get(first).isSmall()
                    && end < groups.size()
                    && groups.get(end).isSmall()) {
                end++;
            }
            if (end == first + 1) {
                result.add(groups.get(first));
            } else {
                groups.subList(first, end).forEach(small -> reader.forEachBatch(small, writer::append));
                writer.flush();
            }
        }
        return result;
    }

    /** Frees whatever did not become part of the table. */
    @Override
    public void close() {
        writers.forEach(RowGroupWriter::abandon);
        garbage.forEach(RowGroup::free);
        scratch.close();
    }
}
