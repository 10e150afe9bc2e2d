package dev.sluice.parquet.decode;

import static java.util.Objects.requireNonNull;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.vector.Batch;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.SelectedVector;
import dev.sluice.vector.Vector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Reads one data page after another. NULLs cost no copying: the values that are present are decoded side by side, one
 * more entry is NULL, and ids point each row at its entry.
 */
final class PageDecoder implements AutoCloseable {
    private final ColumnFormat format;
    private final Transcoder transcoder;
    private final int[] ids = new int[Batch.MAX_ROWS];
    private int[] levels = {};
    private int[] presentIds = {};
    private @Nullable FlatVector plainValues;

    private int rowsLeft;
    private @Nullable HybridDecoder levelDecoder;
    private @Nullable PlainDecoder plain;
    private @Nullable HybridDecoder idDecoder;
    private @Nullable ChunkDictionary dictionary;

    PageDecoder(ColumnFormat format, MemoryAccount memory) {
        this.format = format;
        transcoder = new Transcoder(format, memory);
    }

    void startChunk() {
        rowsLeft = 0;
        dictionary = null;
    }

    boolean hasDictionary() {
        return dictionary != null;
    }

    void setDictionary(ChunkDictionary next) {
        dictionary = next;
    }

    void startPage(PageReader.DataPage page) {
        rowsLeft = page.rows();
        levelDecoder = page.levels() == null ? null : new HybridDecoder(page.levels(), 1);
        PageBytes values = page.values();
        if (page.encoding() == Encoding.RLE_DICTIONARY || page.encoding() == Encoding.PLAIN_DICTIONARY) {
            Corrupt.unless(dictionary != null, "it refers to a dictionary that the column lacks");
            idDecoder = new HybridDecoder(values, values.remaining() == 0 ? 0 : values.readByte());
            plain = null;
        } else {
            plain = new PlainDecoder(format, transcoder.toPlain(page.encoding(), values, rowsLeft));
        }
    }

    int rowsLeft() {
        return rowsLeft;
    }

    /** Moves past at most a batch of rows. */
    void skip(int length) {
        int present = readLevels(length);
        if (plain != null) {
            plain.skip(present);
        } else {
            requireNonNull(idDecoder).skip(present);
        }
    }

    /** Moves past {@code length} rows, and gives those at the given places among them. */
    Vector read(int length, int[] rows, int count) {
        int present = readLevels(length);
        if (plain == null) {
            ChunkDictionary entries = requireNonNull(dictionary);
            int[] decoded = present == length ? ids : presentIds;
            requireNonNull(idDecoder).read(decoded, present);
            entries.checkIds(decoded, present);
            if (present < length) {
                spread(presentIds, entries.nullId(), length);
            }
            return new DictionaryVector(entries.current(), narrow(length, rows, count));
        }
        if (plainValues == null) {
            plainValues = FlatVector.allocate(format.type());
        }
        if (present == length && count < length && plain.canPick()) {
            plain.readSome(plainValues, length, rows, count);
            return plainValues;
        }
        plain.read(plainValues, present);
        if (present == length) {
            return count == length ? plainValues : new SelectedVector(plainValues, rows);
        }
        plainValues.setNull(present);
        spread(Rows.ALL, present, length);
        return new SelectedVector(plainValues, narrow(length, rows, count));
    }

    /** In place, which is safe because the rows ascend. */
    private int[] narrow(int length, int[] rows, int count) {
        return count == length ? ids : Rows.compose(ids, rows, count, ids);
    }

    /** Tells how many of the next rows are not NULL; unless that is all, {@link #levels} tells which. */
    private int readLevels(int length) {
        rowsLeft -= length;
        if (levelDecoder == null || levelDecoder.skipIfRepeats(1, length)) {
            return length;
        }
        if (levels.length == 0) {
            levels = new int[Batch.MAX_ROWS];
            presentIds = new int[Batch.MAX_ROWS];
        }
        levelDecoder.read(levels, length);
        int present = 0;
        int bits = 0;
        for (int i = 0; i < length; i++) {
            present += levels[i];
            bits |= levels[i];
        }
        Corrupt.unless(bits <= 1, "a definition level is too high");
        return present;
    }

    /** Has no branch, since NULLs are often scattered at random. */
    private void spread(int[] entries, int nullEntry, int length) {
        for (int i = 0, next = 0; i < length; i++) {
            int level = levels[i];
            ids[i] = nullEntry + ((entries[next] - nullEntry) & -level);
            next += level;
        }
    }

    @Override
    public void close() {
        transcoder.close();
    }
}
