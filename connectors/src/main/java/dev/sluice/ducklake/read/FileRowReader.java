package dev.sluice.ducklake.read;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.ScanReader;
import dev.sluice.type.Value;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.ScratchVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Reads data files without the rows that are deleted or too new, and works out the columns that they do not store. */
final class FileRowReader implements ScanReader {
    private static final Value[] CHANGE_TYPES = {
        Output.changeType(false, false),
        Output.changeType(true, false),
        Output.changeType(false, true),
        Output.changeType(true, true)
    };

    private final ScanReader stored;
    private final LakeScan.Opened scan;
    private final List<Output> outputs;
    private final RowSource source;
    private final int[] places;
    private final ScratchVector[] results;
    private final Internal rowIds;
    private final Internal snapshots;
    private final int[] kept = new int[Batch.MAX_ROWS];
    private final int[] wanted = new int[Batch.MAX_ROWS];
    private final boolean[] isMarked = new boolean[Batch.MAX_ROWS];
    private @Nullable OpenedPart current;
    private @Nullable Vector fileName;
    private long firstRow;
    private int storedSize;
    private int size;

    /** One of the two columns that only some files have, for all stored rows of the batch. */
    private final class Internal {
        final long[] values = new long[Batch.MAX_ROWS];
        final int place;
        boolean isRead;

        Internal(int place) {
            this.place = place;
        }

        /** Where the file has no value, the first row gets {@code first}, and each later one {@code step} more. */
        long[] read(long first, long step) {
            if (!isRead) {
                Vector column = stored.read(place, Rows.ALL, storedSize);
                WordVector words = (WordVector) column.values();
                int[] ids = column.ids();
                for (int row = 0; row < storedSize; row++) {
                    values[row] = words.isNull(ids[row]) ? first + row * step : words.words()[ids[row]];
                }
                isRead = true;
            }
            return values;
        }
    }

    FileRowReader(LakeScan.Opened scan, List<Output> outputs, RowSource source) {
        this.scan = scan;
        this.outputs = outputs;
        this.source = source;
        stored = scan.files().scan().newReader();
        places = scan.places().stream().mapToInt(Integer::intValue).toArray();
        results = outputs.stream()
                .map(output -> new ScratchVector(output.column().type()))
                .toArray(ScratchVector[]::new);
        rowIds = new Internal(scan.storedCount());
        snapshots = new Internal(scan.storedCount() + 1);
    }

    @Override
    public int nextMorsel() {
        current = null;
        fileName = null;
        return stored.nextMorsel();
    }

    @Override
    public int nextBatch() {
        do {
            storedSize = stored.nextBatch();
            if (storedSize == 0) {
                return 0;
            }
            if (current == null) {
                // A morsel is one row group.
                current = scan.parts().get((int)
                        stored.read(scan.storedCount() + 2, Rows.ALL, 1).get(0).word());
            }
            firstRow = ((WordVector) stored.read(scan.storedCount() + 3, Rows.ALL, 1)).words()[0];
            rowIds.isRead = false;
            snapshots.isRead = false;
            size = select(current);
        } while (size == 0);
        return size;
    }

    /** Tells how many rows are wanted. Unless that is all, they are in {@link #kept}. */
    private int select(OpenedPart file) {
        RoaringBitmap marked = file.marked();
        boolean takesMarked = file.part.deletedAt() != null;
        LongPredicate addedAt = file.part.addedAt();
        boolean hasMarks = marked != null && marked.intersects(firstRow, firstRow + storedSize);
        if (!hasMarks && (takesMarked || addedAt == null)) {
            return takesMarked ? 0 : storedSize;
        }
        Arrays.fill(isMarked, 0, storedSize, false);
        if (marked != null) {
            PeekableIntIterator marks = marked.getIntIterator();
            marks.advanceIfNeeded((int) firstRow);
            while (marks.hasNext() && marks.peekNext() < firstRow + storedSize) {
                isMarked[(int) (marks.next() - firstRow)] = true;
            }
        }
        int count = 0;
        for (int row = 0; row < storedSize; row++) {
            kept[count] = row;
            count += isMarked[row] == takesMarked ? 1 : 0;
        }
        return addedAt == null ? count : keepAddedAt(addedAt, count);
    }

    private int keepAddedAt(LongPredicate addedAt, int count) {
        long[] added = snapshots.read(part().file().life().begin(), 0);
        int left = 0;
        for (int i = 0; i < count; i++) {
            kept[left] = kept[i];
            left += addedAt.test(added[kept[i]]) ? 1 : 0;
        }
        return left;
    }

    private FilePart part() {
        return requireNonNull(current).part;
    }

    @Override
    public Vector read(int column, int[] rows, int count) {
        int[] chosen = count == size ? Rows.ALL : rows;
        int[] storedRows = size == storedSize ? chosen : Rows.compose(kept, chosen, count, wanted);
        return places[column] >= 0
                ? stored.read(places[column], storedRows, count)
                : unstored(column, storedRows, count);
    }

    private Vector unstored(int column, int[] rows, int count) {
        Output.Kind kind = outputs.get(column).kind();
        if (kind == Output.Kind.FILE_NAME) {
            fileName = fileName != null
                    ? fileName
                    : DictionaryVector.constant(
                            Value.ofText(part().file().content().path()));
            return fileName;
        }
        FlatVector result = results[column].take(count);
        if (kind == Output.Kind.CHANGE_TYPE) {
            long[] ids = rowIds();
            for (int i = 0; i < count; i++) {
                result.set(
                        i,
                        CHANGE_TYPES[
                                (part().deletedAt() != null ? 1 : 0)
                                        + (source.isUpdate(snapshotOf(rows[i]), ids[rows[i]]) ? 2 : 0)]);
            }
            return result;
        }
        long[] words = ((WordVector) result).words();
        switch (kind) {
            case ROW_ID -> Rows.gather(rowIds(), rows, count, words);
            case PART_NUMBER -> Arrays.fill(words, 0, count, part().number());
            case SNAPSHOT -> {
                for (int i = 0; i < count; i++) {
                    words[i] = snapshotOf(rows[i]);
                }
                Arrays.fill(result.writableNulls(), 0, count, !part().file().isCommitted());
            }
            default -> {
                long first = kind == Output.Kind.LOCATOR ? Locators.inFile(part().number(), firstRow) : firstRow;
                for (int i = 0; i < count; i++) {
                    words[i] = first + rows[i];
                }
            }
        }
        return result;
    }

    private long[] rowIds() {
        return rowIds.read(Objects.requireNonNullElse(part().file().rowIdStart(), 0L) + firstRow, 1);
    }

    private long snapshotOf(int row) {
        Long deletedAt = part().deletedAt();
        return deletedAt != null
                ? deletedAt
                : snapshots.read(part().file().life().begin(), 0)[row];
    }
}
