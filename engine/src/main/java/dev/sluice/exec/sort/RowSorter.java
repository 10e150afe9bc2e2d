package dev.sluice.exec.sort;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.rows.RowBuffer;
import dev.sluice.vector.Batch;
import dev.sluice.vector.Rows;
import java.util.List;
import java.util.function.Consumer;

/** Finds the order of a buffer's rows. Equal rows keep theirs. It serves one thread, and keeps its arrays between sorts. */
public final class RowSorter {
    private final List<SortColumn> columns;
    private final MemoryAccount memory;
    private final WordArrays arrays;
    private int[] rows = {};
    private int[] spareRows = {};

    public RowSorter(List<SortColumn> columns, MemoryAccount memory) {
        this.columns = columns;
        this.memory = memory;
        arrays = new WordArrays(memory);
    }

    /** The buffer's row numbers in order, at the start of an array that is valid until the next call. */
    public int[] order(RowBuffer buffer) {
        int size = buffer.size();
        if (size > rows.length) {
            free();
            rows = memory.ints(WordArrays.roomy(size));
            spareRows = memory.ints(rows.length);
        }
        Rows.range(0, size, rows);
        if (size > 1) {
            List<KeyPart> parts = KeyNormalizer.normalize(buffer, columns, arrays, memory);
            long[] keys = arrays.take(size);
            long[] spareKeys = arrays.take(size);
            if (!parts.isEmpty()) {
                new Refinement(parts, keys, new RadixSort(keys, rows, spareKeys, spareRows)).sort(0, size, 0, 0);
            }
            arrays.giveBack(keys);
            arrays.giveBack(spareKeys);
            parts.forEach(KeyPart::free);
        }
        return rows;
    }

    /** Hands the first {@code limit} rows in order to the consumer. */
    public void forEachBatch(RowBuffer buffer, long limit, Consumer<Batch> consumer) {
        int[] order = order(buffer);
        int end = (int) Math.min(limit, buffer.size());
        RowBuffer.Reader reader = buffer.newReader();
        int[] batchRows = new int[Batch.MAX_ROWS];
        int step = buffer.batchRows();
        for (int first = 0; first < end; first += step) {
            int count = Math.min(step, end - first);
            System.arraycopy(order, first, batchRows, 0, count);
            consumer.accept(reader.gather(batchRows, count));
        }
    }

    /** Frees the arrays. The sorter stays usable. */
    public void free() {
        arrays.free();
        memory.free(rows);
        memory.free(spareRows);
        rows = new int[0];
        spareRows = rows;
    }

    /** Sorts by one word of the key, and then each group of tied rows by the next. */
    private final class Refinement {
        private final KeyPart[] parts;
        private final long[] keys;
        private final RadixSort radix;

        Refinement(List<KeyPart> parts, long[] keys, RadixSort radix) {
            this.parts = parts.toArray(new KeyPart[0]);
            this.keys = keys;
            this.radix = radix;
        }

        void sort(int from, int to, int partIndex, int depth) {
            KeyPart part = parts[partIndex];
            boolean isLast = partIndex == parts.length - 1;
            for (; from < to; depth++) {
                part.load(rows, from, to, depth, keys);
                radix.sort(from, to);
                if (isLast && part instanceof PackedKey) {
                    return;
                }
                // A group of over half the rows is taken up by this loop, so that long strings do not deepen the stack.
                int majorityFrom = 0;
                int majorityTo = 0;
                for (int start = from, end; start < to; start = end) {
                    end = endOfTie(start, to);
                    if (end - start == 1) {
                        continue;
                    }
                    if (!part.continuesAfter(keys[start])) {
                        if (!isLast) {
                            sort(start, end, partIndex + 1, 0);
                        }
                    } else if (end - start > (to - from) / 2) {
                        majorityFrom = start;
                        majorityTo = end;
                    } else {
                        sort(start, end, partIndex, depth + 1);
                    }
                }
                from = majorityFrom;
                to = majorityTo;
            }
        }

        private int endOfTie(int start, int to) {
            int end = start + 1;
            while (end < to && keys[end] == keys[start]) {
                end++;
            }
            return end;
        }
    }
}
