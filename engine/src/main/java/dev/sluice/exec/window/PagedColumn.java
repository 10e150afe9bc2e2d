package dev.sluice.exec.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.spool.RowSpool;
import dev.sluice.spool.SpoolReader;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.ListVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.StructVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WideVector;
import dev.sluice.vector.WordVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of any length that one thread appends to and reads at any row. Each page is a batch's worth of rows. */
final class PagedColumn {
    static final int PAGE_ROWS = Batch.MAX_ROWS;
    static final long NO_ROW = -1;

    private static final int PAGE_SHIFT = Integer.numberOfTrailingZeros(PAGE_ROWS);
    private static final int NOT_SPOOLED = -1;

    private final Type type;
    private final PageCache cache;
    private final RowSpool spool;
    private final List<Page> pages = new ArrayList<>();
    private final int[] fromRows = new int[PAGE_ROWS];
    private final int[] toRows = new int[PAGE_ROWS];
    private @Nullable SpoolReader reader;
    private long size;
    private boolean mayHaveNulls;

    PagedColumn(Type type, PageCache cache) {
        this.type = type;
        this.cache = cache;
        spool = new RowSpool(List.of(type), cache.memory());
    }

    /** A row's place in its {@link #page}. */
    static int indexOf(long row) {
        return (int) row & (PAGE_ROWS - 1);
    }

    Type type() {
        return type;
    }

    long size() {
        return size;
    }

    boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    void append(Vector vector, int count) {
        append(vector.values(), vector.ids(), count);
    }

    /** Copies these entries of a vector. */
    void append(FlatVector values, int[] entries, int count) {
        mayHaveNulls |= values.mayHaveNulls();
        for (int done = 0, step; done < count; done += step) {
            FlatVector page = openPage();
            step = Math.min(count - done, PAGE_ROWS - indexOf(size));
            System.arraycopy(entries, done, fromRows, 0, step);
            page.copy(values, fromRows, Rows.range(indexOf(size), step, toRows), step);
            grow(step);
        }
    }

    void appendWord(long word) {
        ((WordVector) openPage()).words()[indexOf(size)] = word;
        grow(1);
    }

    private FlatVector openPage() {
        if (indexOf(size) == 0) {
            pages.add(new Page());
        }
        return pages.getLast().values();
    }

    private void grow(int rows) {
        size += rows;
        if (indexOf(size) == 0) {
            pages.getLast().admit();
        }
    }

    /** The page that holds a row. What it holds does not change, even when it leaves the cache. */
    FlatVector page(long row) {
        return pages.get((int) (row >>> PAGE_SHIFT)).values();
    }

    long word(long row) {
        return ((WordVector) page(row)).words()[indexOf(row)];
    }

    /** Copies row {@code rows[i]} to row {@code i} of a vector, leaving those for {@link #NO_ROW} unwritten. */
    void gather(long[] rows, int count, FlatVector into) {
        long pageRow = NO_ROW;
        int waiting = 0;
        for (int i = 0; i < count; i++) {
            long row = rows[i];
            if (row != NO_ROW) {
                if (waiting > 0 && (row ^ pageRow) >>> PAGE_SHIFT != 0) {
                    into.copy(page(pageRow), fromRows, toRows, waiting);
                    waiting = 0;
                }
                pageRow = row;
                fromRows[waiting] = indexOf(row);
                toRows[waiting++] = i;
            }
        }
        if (waiting > 0) {
            into.copy(page(pageRow), fromRows, toRows, waiting);
        }
    }

    /** Like {@link #gather}, into a vector that it resets, and with NULL for {@link #NO_ROW}. */
    FlatVector gatherOrNull(long[] rows, int count, FlatVector into) {
        into.reset();
        gather(rows, count, into);
        for (int i = 0; i < count; i++) {
            if (rows[i] == NO_ROW) {
                into.setNull(i);
            }
        }
        return into;
    }

    void clear() {
        pages.clear();
        spool.clear();
        size = 0;
        mayHaveNulls = false;
    }

    private static long bytesOf(FlatVector vector) {
        long bytes = (long) vector.capacity() * (Long.BYTES + 1);
        if (vector instanceof BytesVector strings) {
            return bytes + strings.data().length;
        }
        if (vector instanceof ListVector lists) {
            return bytes + bytesOf(lists.elements());
        }
        if (vector instanceof StructVector structs) {
            return structs.fields().stream().mapToLong(PagedColumn::bytesOf).sum();
        }
        return vector instanceof WideVector ? 2 * bytes : bytes;
    }

    /** It is written to the spool when it first leaves the cache. */
    final class Page {
        private @Nullable FlatVector values = FlatVector.allocate(type);
        private int block = NOT_SPOOLED;
        private long bytes;

        long bytes() {
            return bytes;
        }

        private FlatVector values() {
            return values != null ? values : load();
        }

        private void admit() {
            bytes = bytesOf(requireNonNull(values));
            cache.admit(this);
        }

        private FlatVector load() {
            if (reader == null) {
                reader = new SpoolReader(spool.types(), cache.memory());
            }
            reader.open(spool, block, block + 1);
            Vector read = requireNonNull(reader.next()).column(0);
            FlatVector loaded = FlatVector.allocate(type);
            loaded.copy(read.values(), read.ids(), Rows.ALL, PAGE_ROWS);
            reader.close();
            values = loaded;
            admit();
            return loaded;
        }

        void evict() {
            if (block == NOT_SPOOLED) {
                block = spool.blockCount();
                spool.append(new Batch(new Vector[] {requireNonNull(values)}, PAGE_ROWS));
                spool.seal();
            }
            values = null;
        }
    }
}
