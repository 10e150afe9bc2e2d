package dev.sluice.rows;

import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.type.Type;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;
import dev.sluice.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Rows kept as columns on pooled pages. An empty one costs almost nothing, so there can be one for each partition. One
 * thread appends; when none does, many may read.
 */
public final class RowBuffer {
    private final List<Type> types;
    private final ColumnBuffer[] columns;
    private int size;

    public RowBuffer(List<Type> types, MemoryAccount memory) {
        this.types = types;
        columns = new ColumnBuffer[types.size()];
        Arrays.setAll(columns, i -> ColumnBuffer.of(types.get(i), memory));
    }

    public List<Type> types() {
        return types;
    }

    public int size() {
        return size;
    }

    public long bytes() {
        long bytes = 0;
        for (ColumnBuffer column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** How many of these rows to read at a time. */
    public int batchRows() {
        return Batch.rowsFor(bytes(), size);
    }

    public void append(Batch batch) {
        if (batch.size() > Integer.MAX_VALUE - size) {
            throw new SluiceException(
                    ErrorKind.MEMORY, "An operator's working set is over the limit of " + Integer.MAX_VALUE + " rows");
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].append(batch.column(i), batch.size());
        }
        size += batch.size();
    }

    public ColumnBuffer column(int index) {
        return columns[index];
    }

    public Reader newReader() {
        return new Reader();
    }

    /** Hands all rows, in order, to the consumer. */
    public void forEachBatch(Consumer<Batch> consumer) {
        forEachBatch(0, size, consumer);
    }

    public void forEachBatch(int from, int to, Consumer<Batch> consumer) {
        Reader reader = new Reader();
        int step = batchRows();
        for (int first = from, count; first < to; first += count) {
            count = Math.min(step, to - first);
            consumer.accept(reader.read(first, count));
        }
    }

    /** Frees the pages, leaving an empty buffer. */
    public void clear() {
        for (ColumnBuffer column : columns) {
            column.clear();
        }
        size = 0;
    }

    /** One thread's access to whole rows, at most a batch at a time. A result is valid until the next call. */
    public final class Reader {
        private final ColumnBuffer.Reader[] readers = new ColumnBuffer.Reader[columns.length];
        private final Vector[] vectors = new Vector[columns.length];
        private final int[] range = new int[Batch.MAX_ROWS];

        private Reader() {
            Arrays.setAll(readers, i -> columns[i].newReader());
        }

        public Batch gather(int[] rows, int count) {
            for (int i = 0; i < readers.length; i++) {
                vectors[i] = readers[i].gather(rows, count);
            }
            return new Batch(vectors, count);
        }

        public Batch read(int first, int count) {
            return gather(Rows.range(first, count, range), count);
        }
    }
}
