package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;
import dev.sluice.memory.MemoryAccount;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/** Rewrites a page in one of the rarer encodings as a plain one, so that types are converted in one place only. */
final class Transcoder implements AutoCloseable {
    private final ColumnFormat format;
    private final MemoryAccount memory;
    private final ReusedBuffer output;

    Transcoder(ColumnFormat format, MemoryAccount memory) {
        this.format = format;
        this.memory = memory;
        output = new ReusedBuffer(memory);
    }

    /** {@code rows} counts NULLs too, and so bounds the values. The result is valid until the next call. */
    PageBytes toPlain(Encoding encoding, PageBytes input, int rows) {
        boolean isBoolean = format.form() == StoredForm.BOOLEAN;
        boolean variable = format.width() == ColumnFormat.VARIABLE;
        if (encoding == Encoding.PLAIN || input.remaining() == 0) {
            return input;
        } else if (encoding == Encoding.RLE && isBoolean) {
            return booleans(new HybridDecoder(input.slice(input.readInt()), 1), rows);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && !isBoolean && !variable) {
            return interleave(input);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED
                && (format.width() == Integer.BYTES || format.width() == Long.BYTES)) {
            return integers(input, rows);
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY || encoding == Encoding.DELTA_BYTE_ARRAY) {
            return strings(input, rows, encoding == Encoding.DELTA_BYTE_ARRAY);
        }
        throw SluiceException.data("the encoding " + encoding + " is not supported for " + format.type());
    }

    private PageBytes booleans(HybridDecoder bits, int rows) {
        PageBytes plain = output.ofLength(Math.ceilDiv(rows, Byte.SIZE));
        Arrays.fill(plain.data, 0, plain.end, (byte) 0);
        int[] bit = new int[1];
        for (int i = 0; i < rows && bits.hasMore(); i++) {
            bits.read(bit, 1);
            plain.data[i >>> 3] |= (byte) ((bit[0] & 1) << (i & 7));
        }
        return plain;
    }

    private PageBytes interleave(PageBytes input) {
        int width = format.width();
        int count = input.remaining() / width;
        PageBytes plain = output.ofLength((long) count * width);
        for (int stream = 0; stream < width; stream++) {
            int start = input.take(count);
            for (int i = 0; i < count; i++) {
                plain.data[i * width + stream] = input.data[start + i];
            }
        }
        return plain;
    }

    private PageBytes integers(PageBytes input, int rows) {
        long[] values = DeltaDecoder.decode(input, rows, memory);
        PageBytes plain = output.ofLength((long) values.length * format.width());
        for (int i = 0; i < values.length; i++) {
            // The high half of a 32-bit value is overwritten by the next one.
            PageBytes.LONGS.set(plain.data, i * format.width(), values[i]);
        }
        memory.free(values);
        return plain;
    }

    private PageBytes strings(PageBytes input, int rows, boolean sharePrefixes) {
        long[] first = DeltaDecoder.decode(input, rows, memory);
        long[] suffixes = sharePrefixes ? DeltaDecoder.decode(input, rows, memory) : first;
        long[] prefixes = sharePrefixes ? first : memory.words(first.length);
        Corrupt.unless(prefixes.length == suffixes.length, "its prefixes and suffixes differ in number");
        int lengthBytes = format.width() == ColumnFormat.VARIABLE ? Integer.BYTES : 0;
        long total = 0;
        for (int i = 0, previous = 0; i < suffixes.length; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            Corrupt.unless(
                    prefix >= 0 && prefix <= previous && suffix >= 0 && suffix <= input.remaining(),
                    "a string has an impossible length");
            previous = prefix + suffix;
            total += (long) lengthBytes + previous;
        }
        PageBytes plain = output.ofLength(total);
        for (int i = 0, previous = 0, at = 0; i < suffixes.length; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            PageBytes.INTS.set(plain.data, at, prefix + suffix);
            at += lengthBytes;
            System.arraycopy(plain.data, previous, plain.data, at, prefix);
            System.arraycopy(input.data, input.take(suffix), plain.data, at + prefix, suffix);
            previous = at;
            at += prefix + suffix;
        }
        memory.free(prefixes);
        memory.free(suffixes);
        return plain;
    }

    @Override
    public void close() {
        output.close();
    }
}
