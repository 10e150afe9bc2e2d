package dev.sluice.parquet.decode;

import dev.sluice.error.SluiceException;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import dev.sluice.type.Value;
import dev.sluice.vector.FlatVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What decoding needs to know of a column.
 *
 * @param width the bytes of one plain value, or {@link #VARIABLE} when each has its length before it
 * @param optional whether pages carry definition levels
 */
public record ColumnFormat(Type type, StoredForm form, int width, boolean optional) {
    public static final int VARIABLE = -1;

    /** Decodes a minimum or maximum, which is a plain value without its length; null if it is no valid value. */
    public @Nullable Value decodeBound(byte[] bound) {
        if (type.layout() == Layout.BYTES) {
            return Value.ofBytes(type, bound);
        }
        if (width != VARIABLE && bound.length != width) {
            return null;
        }
        FlatVector single = FlatVector.allocate(type, 1);
        try {
            new PlainDecoder(
                            new ColumnFormat(type, form, bound.length, optional),
                            new PageBytes(Arrays.copyOf(bound, bound.length + PageBytes.SLACK), 0, bound.length))
                    .read(single, 1);
        } catch (SluiceException e) {
            return null;
        }
        return single.get(0);
    }
}
