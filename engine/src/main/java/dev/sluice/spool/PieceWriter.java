package dev.sluice.spool;

import dev.sluice.vector.Batch;
import dev.sluice.vector.BytesVector;
import dev.sluice.vector.DictionaryVector;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.ListVector;
import dev.sluice.vector.Rows;
import dev.sluice.vector.StructVector;
import dev.sluice.vector.Vector;
import dev.sluice.vector.WideVector;
import dev.sluice.vector.WordVector;
import java.util.Arrays;

/**
 * Encodes the rows of one append, a piece. Each column is a flag byte, a bit for each row if any is NULL, and then:
 * words; low and high words; lengths and bytes; entries and ids; lengths and elements; or fields.
 */
final class PieceWriter {
    static final int HAS_NULLS = 1;
    static final int HAS_DICTIONARY = 2;

    private static final ThreadLocal<PieceWriter> OF_THREAD = ThreadLocal.withInitial(PieceWriter::new);

    private long[] words = new long[Batch.MAX_ROWS];

    /** One for each thread, since there can be thousands of spools. */
    static PieceWriter get() {
        return OF_THREAD.get();
    }

    /** A column starts with its length in bytes, so that a reader can pass over it. */
    void write(Batch batch, BlockBuffer out) {
        out.writeInt(batch.size());
        for (Vector column : batch.columns()) {
            out.writeInt(0);
            int start = out.position;
            if (column instanceof DictionaryVector coded
                    && coded.values() instanceof BytesVector
                    && coded.dictionary().size() * 2L <= batch.size()) {
                writeWithDictionary(coded, batch.size(), out);
            } else {
                write(column.values(), column.ids(), batch.size(), out);
            }
            out.setInt(start - Integer.BYTES, out.position - start);
        }
    }

    private void writeWithDictionary(DictionaryVector vector, int count, BlockBuffer out) {
        out.writeByte(HAS_DICTIONARY);
        out.writeInt(vector.dictionary().size());
        write(vector.values(), Rows.ALL, vector.dictionary().size(), out);
        int[] ids = vector.ids();
        for (int i = 0; i < count; i++) {
            words[i] = ids[i];
        }
        out.writeWords(words, count);
    }

    private void write(FlatVector values, int[] ids, int count, BlockBuffer out) {
        if (words.length < count) {
            words = new long[count];
        }
        out.writeByte(values.mayHaveNulls() ? HAS_NULLS : 0);
        if (values.mayHaveNulls()) {
            writeNulls(values.nulls(), ids, count, out);
        }
        if (values instanceof WordVector plain) {
            writeWords(plain.words(), values, ids, count, out);
        } else if (values instanceof WideVector wide) {
            writeWords(wide.lows(), values, ids, count, out);
            writeWords(wide.highs(), values, ids, count, out);
        } else if (values instanceof BytesVector strings) {
            writeStrings(strings, ids, count, out);
        } else if (values instanceof ListVector lists) {
            writeLists(lists, ids, count, out);
        } else {
            ((StructVector) values).fields().forEach(field -> write(field, ids, count, out));
        }
    }

    private static void writeNulls(boolean[] nulls, int[] ids, int count, BlockBuffer out) {
        int bytes = Math.ceilDiv(count, Byte.SIZE);
        out.makeRoom(bytes);
        Arrays.fill(out.data, out.position, out.position + bytes, (byte) 0);
        for (int i = 0; i < count; i++) {
            out.data[out.position + (i >>> 3)] |= (byte) ((nulls[ids[i]] ? 1 : 0) << (i & 7));
        }
        out.position += bytes;
    }

    private void writeWords(long[] source, FlatVector values, int[] ids, int count, BlockBuffer out) {
        Rows.gather(source, ids, count, words);
        if (values.mayHaveNulls()) {
            // What lies under a NULL is arbitrary, and must not widen the range.
            boolean[] nulls = values.nulls();
            int firstPresent = 0;
            while (firstPresent < count - 1 && nulls[ids[firstPresent]]) {
                firstPresent++;
            }
            long filler = words[firstPresent];
            for (int i = 0; i < count; i++) {
                words[i] = nulls[ids[i]] ? filler : words[i];
            }
        }
        out.writeWords(words, count);
    }

    /** Leaves the lengths in {@link #words}, and tells their sum. */
    private long writeLengths(int[] lengths, FlatVector values, int[] ids, int count, BlockBuffer out) {
        boolean[] nulls = values.nulls();
        long total = 0;
        for (int i = 0; i < count; i++) {
            words[i] = nulls[ids[i]] ? 0 : lengths[ids[i]];
            total += words[i];
        }
        out.writeWords(words, count);
        return total;
    }

    private void writeStrings(BytesVector strings, int[] ids, int count, BlockBuffer out) {
        out.makeRoom(writeLengths(strings.lengths(), strings, ids, count, out));
        int[] starts = strings.starts();
        for (int i = 0; i < count; i++) {
            int length = (int) words[i];
            if (length > 0) {
                System.arraycopy(strings.data(), starts[ids[i]], out.data, out.position, length);
                out.position += length;
            }
        }
    }

    private void writeLists(ListVector lists, int[] ids, int count, BlockBuffer out) {
        int[] elements = new int[Math.toIntExact(writeLengths(lists.lengths(), lists, ids, count, out))];
        for (int i = 0, next = 0; i < count; i++) {
            for (int j = 0; j < words[i]; j++) {
                elements[next++] = lists.starts()[ids[i]] + j;
            }
        }
        write(lists.elements(), elements, elements.length, out);
    }
}
