package dev.sluice.table;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BatchSelector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a table's rows after a DELETE, UPDATE or MERGE. Only the groups that lose a row are written again. */
final class Revision {
    private final MemoryTable table;
    private final long[] removed;
    private final List<RowGroup> result = new ArrayList<>();
    private final RowGroupReader reader;
    private final RowGroupWriter writer;
    private final Added added;
    private final FlatVector[] revised;
    private final int[] keptFrom = new int[Batch.MAX_ROWS];
    private final int[] keptTo = new int[Batch.MAX_ROWS];
    private final int[] addedFrom = new int[Batch.MAX_ROWS];
    private final int[] addedTo = new int[Batch.MAX_ROWS];
    private final int[] entries = new int[Batch.MAX_ROWS];
    private int addedCount;

    /**
     * @param removed a bit for each row, or empty if none is removed
     * @param added rows that end in a row id, in its order: first those that replace a removed row, then new ones with NULL
     */
    Revision(MemoryTable table, long[] removed, List<RowGroup> added, MemoryAccount scratch) {
        this.table = table;
        this.removed = removed;
        reader = new RowGroupReader(table.types(), scratch);
        writer = new RowGroupWriter(table.types(), table.storage(), scratch, result::add);
        List<Type> types = new ArrayList<>(table.types());
        types.add(Type.BIGINT);
        this.added = new Added(added.iterator(), types, scratch);
        revised = table.types().stream().map(FlatVector::allocate).toArray(FlatVector[]::new);
    }

    List<RowGroup> groups() {
        long first = 0;
        for (RowGroup group : table.rowGroups()) {
            long end = first + group.rows();
            long gone = countRemoved(first, end);
            if (gone == 0) {
                result.add(group);
            } else if (gone < group.rows() || added.nextId() < end) {
                revise(group, first);
            }
            first = end;
        }
        appendNewRows();
        return result;
    }

    private long countRemoved(long first, long end) {
        long count = 0;
        for (long row = first; row < end && removed.length > 0; row = (row | 63) + 1) {
            long bits = removed[(int) (row >>> 6)] >>> row;
            count += Long.bitCount(end - row < Long.SIZE ? bits & ((1L << (end - row)) - 1) : bits);
        }
        return count;
    }

    private void revise(RowGroup group, long firstRow) {
        if (Thread.currentThread().isInterrupted()) {
            throw SluiceException.stopped(new InterruptedException());
        }
        reader.enter(group);
        long first = firstRow;
        for (int size = reader.nextPiece(); size > 0; size = reader.nextPiece()) {
            revisePiece(first, size);
            first += size;
        }
        writer.flush();
    }

    private void revisePiece(long first, int size) {
        Stream.of(revised).forEach(FlatVector::reset);
        int kept = 0;
        int count = 0;
        for (int row = 0; row < size; row++) {
            long id = first + row;
            if ((removed[(int) (id >>> 6)] >>> id & 1) == 0) {
                keptFrom[kept] = row;
                keptTo[kept++] = count++;
            } else if (added.nextId() == id) {
                addedFrom[addedCount] = added.row++;
                addedTo[addedCount++] = count++;
                if (added.row == added.size) {
                    copyAdded();
                }
            }
        }
        copyAdded();
        for (int column = 0; kept > 0 && column < revised.length; column++) {
            copy(reader.read(column), keptFrom, column, keptTo, kept);
        }
        if (count > 0) {
            writer.append(new Batch(revised, count));
        }
    }

    private void copyAdded() {
        for (int column = 0; addedCount > 0 && column < revised.length; column++) {
            copy(added.columns[column], addedFrom, column, addedTo, addedCount);
        }
        addedCount = 0;
    }

    private void copy(Vector from, int[] fromRows, int column, int[] toRows, int count) {
        revised[column].copy(from.values(), Rows.compose(from.ids(), fromRows, count, entries), toRows, count);
    }

    private void appendNewRows() {
        if (added.hasRow()) {
            BatchSelector selector = new BatchSelector(revised.length);
            int count = added.size - added.row;
            writer.append(selector.select(
                    new Batch(added.columns, added.size), Rows.range(added.row, count, entries), count));
            for (int size = added.nextPiece(); size > 0; size = added.nextPiece()) {
                writer.append(new Batch(Arrays.copyOf(added.columns, revised.length), size));
            }
            writer.flush();
        }
    }

    /** A cursor over the added rows. */
    private static final class Added {
        final Vector[] columns;
        int row;
        int size;
        private final Iterator<RowGroup> groups;
        private final RowGroupReader reader;
        private final long[] ids = new long[Batch.MAX_ROWS];
        private @Nullable RowGroup group;

        Added(Iterator<RowGroup> groups, List<Type> types, MemoryAccount scratch) {
            this.groups = groups;
            reader = new RowGroupReader(types, scratch);
            columns = new Vector[types.size()];
        }

        boolean hasRow() {
            return row < size || nextPiece() > 0;
        }

        /** The id of the next row to replace, or {@link Long#MAX_VALUE} after the last. */
        long nextId() {
            return hasRow() ? ids[row] : Long.MAX_VALUE;
        }

        int nextPiece() {
            row = 0;
            size = group == null ? 0 : reader.nextPiece();
            if (size == 0 && group != null) {
                // Each row is read once, so the table never takes much more room than its two versions.
                group.free();
                group = null;
            }
            if (size == 0 && groups.hasNext()) {
                group = groups.next();
                reader.enter(group);
                size = reader.nextPiece();
            }
            if (size > 0) {
                Arrays.setAll(columns, reader::read);
                int[] entries = columns[columns.length - 1].ids();
                WordVector values = (WordVector) columns[columns.length - 1].values();
                for (int i = 0; i < size; i++) {
                    ids[i] = values.isNull(entries[i]) ? Long.MAX_VALUE : values.words()[entries[i]];
                }
            }
            return size;
        }
    }
}
