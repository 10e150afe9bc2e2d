package dev.sluice.table;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.CopyTarget;
import dev.sluice.spi.SortTerm;
import dev.sluice.spi.TableWrite;
import dev.sluice.type.Field;
import dev.sluice.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * One statement's changes to a {@link MemoryTable}. Its rows come through {@link #insertion}, which needs no buffers, and
 * not through a target. They have a row id only if rows can be updated, and then come in its order, so that each can take the
 * place of the row that it replaces.
 */
public final class MemoryWrite implements TableWrite {
    /** A name that no column is likely to have. */
    private static final String ROW_ID = "#row id";

    private final MemoryTable table;
    private final boolean dependsOnRows;
    private final List<Field> columns = new ArrayList<>();
    private final MemoryAccount scratch;
    private final Insertion insertion;

    /** A bit for each row of the table. */
    private long[] removed = {};

    MemoryWrite(MemoryTable table, boolean dependsOnRows) {
        this.table = table;
        this.dependsOnRows = dependsOnRows;
        table.declared().forEach(column -> columns.add(new Field(column.name(), column.type())));
        if (dependsOnRows) {
            columns.add(new Field(ROW_ID, Type.BIGINT));
        }
        scratch = memory().pool().open("a change to the " + table.description());
        insertion = new Insertion(table, columns.stream().map(Field::type).toList(), scratch);
    }

    /** The account that holds the table's rows. */
    public MemoryAccount memory() {
        return table.storage().memory();
    }

    public Insertion insertion() {
        return insertion;
    }

    @Override
    public List<Field> columns() {
        return columns;
    }

    @Override
    public List<Key> keys() {
        return List.of();
    }

    @Override
    public List<SortTerm> order() {
        return dependsOnRows ? List.of(new SortTerm('"' + ROW_ID + '"', false, false)) : List.of();
    }

    @Override
    public CopyTarget target() {
        throw new IllegalStateException("A table in memory takes its rows through an insertion");
    }

    @Override
    public synchronized void remove(long[] locators, int count, boolean[] first) {
        if (removed.length == 0) {
            removed = scratch.words(Math.toIntExact(table.rows() / Long.SIZE + 1));
        }
        for (int i = 0; i < count; i++) {
            int word = (int) (locators[i] >>> 6);
            long bit = 1L << locators[i];
            first[i] = (removed[word] & bit) == 0;
            removed[word] |= bit;
        }
    }

    @Override
    public void apply() {
        List<RowGroup> groups = new ArrayList<>();
        if (dependsOnRows) {
            groups.addAll(new Revision(table, removed, insertion.groups(), scratch).groups());
        } else {
            groups.addAll(table.rowGroups());
            groups.addAll(insertion.groups());
        }
        table.succeedWith(mergeSmall(groups));
    }

    /** So that many small changes leave few groups. */
    private List<RowGroup> mergeSmall(List<RowGroup> groups) {
        List<RowGroup> result = new ArrayList<>();
        RowGroupReader reader = new RowGroupReader(table.types(), scratch);
        RowGroupWriter writer = new RowGroupWriter(table.types(), table.storage(), scratch, result::add);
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

    /** Rows that no version of the table holds are freed by {@link MemoryDatabase#freeUnused}. */
    @Override
    public void close() {
        scratch.close();
    }
}
