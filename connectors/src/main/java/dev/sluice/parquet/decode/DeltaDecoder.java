package dev.sluice.parquet.decode;

import dev.sluice.memory.MemoryAccount;

/** Reads DELTA_BINARY_PACKED integers: blocks of differences, packed in miniblocks that each have their own width. */
final class DeltaDecoder {
    private DeltaDecoder() {}

    /** The caller frees the result. Of 32-bit values only the low half is meaningful. */
    static long[] decode(PageBytes input, int maxCount, MemoryAccount memory) {
        long blockSize = input.readVarLong();
        long miniblocks = input.readVarLong();
        long count = input.readVarLong();
        long value = input.readZigZag();
        Corrupt.unless(
                miniblocks > 0
                        && blockSize >= miniblocks
                        && blockSize <= Integer.MAX_VALUE
                        && count >= 0
                        && count <= maxCount,
                "its delta header is impossible");
        int perMiniblock = (int) (blockSize / miniblocks);
        long[] values = memory.words((int) count);
        int done = 0;
        if (count > 0) {
            values[done++] = value;
        }
        while (done < count) {
            long leastDelta = input.readZigZag();
            PageBytes widths = input.slice(miniblocks);
            while (done < count && widths.remaining() > 0) {
                int width = widths.readByte();
                int used = (int) Math.min(perMiniblock, count - done);
                Corrupt.unless(
                        width <= Long.SIZE && (long) used * width <= (long) input.remaining() * Byte.SIZE,
                        "a miniblock is impossible");
                long bit = (long) input.take(Math.min((long) perMiniblock * width / Byte.SIZE, input.remaining()))
                        * Byte.SIZE;
                for (int i = 0; i < used; i++, bit += width) {
                    value += leastDelta + bits(input.data, bit, width);
                    values[done++] = value;
                }
            }
        }
        return values;
    }

    private static long bits(byte[] data, long firstBit, int width) {
        int at = (int) (firstBit >>> 3);
        int shift = (int) firstBit & 7;
        long word = (long) PageBytes.LONGS.get(data, at) >>> shift;
        if (shift + width > Long.SIZE) {
            word |= (long) data[at + Long.BYTES] << (Long.SIZE - shift);
        }
        return width == Long.SIZE ? word : word & ((1L << width) - 1);
    }
}
