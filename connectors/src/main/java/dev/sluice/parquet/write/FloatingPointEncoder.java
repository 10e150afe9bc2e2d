package dev.sluice.parquet.write;

import dev.sluice.output.ByteSink;
import dev.sluice.vector.FlatVector;
import dev.sluice.vector.WordVector;
import org.apache.parquet.format.Statistics;

/** FLOAT and DOUBLE. */
final class FloatingPointEncoder extends PlainEncoder {
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private boolean hasNaN;

    FloatingPointEncoder(int width) {
        super(width);
    }

    @Override
    void write(FlatVector values, int[] entries, int count, ByteSink out) {
        long[] words = ((WordVector) values).words();
        int width = width();
        byte[] bytes = out.room(count * width);
        int at = out.size();
        for (int i = 0; i < count; i++, at += width) {
            double value = Double.longBitsToDouble(words[entries[i]]);
            ByteSink.LONG.set(bytes, at, bits(value));
            if (!(value >= min && value <= max)) {
                hasNaN |= Double.isNaN(value);
                min = value < min ? value : min;
                max = value > max ? value : max;
            }
        }
        out.setSize(at);
    }

    private long bits(double value) {
        return width() == Float.BYTES ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    @Override
    void setBounds(Statistics statistics) {
        // A dictionary's entries are seen only once, so this is no true count. The footer keeps it only if it is 0.
        statistics.setNan_count(hasNaN ? 1 : 0);
        // The format asks that a zero bound cover both zeros.
        setExactBounds(statistics, littleEndian(bits(min == 0 ? -0.0 : min)), littleEndian(bits(max == 0 ? 0.0 : max)));
    }
}
