package dev.sluice.ducklake.catalog;

import static java.util.Objects.requireNonNull;

import dev.sluice.ducklake.model.ValueText;
import dev.sluice.type.Layout;
import dev.sluice.type.Type;
import dev.sluice.type.TypeId;
import dev.sluice.type.Value;
import org.jspecify.annotations.Nullable;

/** The values of inlined rows, as each database stores them. */
public final class InlinedCells {
    /** A larger value is better off in a file. */
    private static final int MAX_BYTES = 64 * 1024;

    private InlinedCells() {}

    static boolean isStoredAsInteger(Type type) {
        return (type.isInteger() && type.layout() == Layout.WORD) || type.id() == TypeId.NULL;
    }

    private static boolean isStoredAsBytes(Type type, Backend backend) {
        return type.id() == TypeId.BLOB || (type.layout() == Layout.BYTES && backend.keepsTextAsBytes());
    }

    /** Whether it would come back exactly as it is. */
    public static boolean canHold(Value value) {
        if (value.isNull() || (!value.type().isNested() && value.type().layout() != Layout.BYTES)) {
            return true;
        }
        if (value.type().id() == TypeId.BLOB) {
            return value.bytes().length <= MAX_BYTES;
        }
        String text = requireNonNull(ValueText.of(value));
        return text.length() <= MAX_BYTES
                && text.indexOf(0) < 0
                && (!value.type().isNested()
                        || ValueText.tryParse(text, value.type()).equals(value));
    }

    static @Nullable Object stored(Value value, Backend backend) {
        Type type = value.type();
        if (value.isNull()) {
            return null;
        }
        if (type.id() == TypeId.BOOLEAN) {
            return value.word() != 0;
        }
        if (isStoredAsInteger(type)) {
            return value.word();
        }
        return isStoredAsBytes(type, backend) ? value.bytes() : ValueText.of(value);
    }

    static Value read(Row row, int place, Type type, Backend backend) {
        if (isStoredAsInteger(type)) {
            Long number = row.numberOrNull(place);
            return number == null ? Value.ofNull(type) : Value.ofWord(type, number);
        }
        if (type.layout() == Layout.BYTES) {
            byte[] bytes = row.bytesOrNull(place);
            return bytes == null ? Value.ofNull(type) : Value.ofBytes(type, bytes);
        }
        String text = row.textOrNull(place);
        // PostgreSQL signs the parts of an interval that follow a negative one.
        return ValueText.parse(text != null && type.id() == TypeId.INTERVAL ? text.replace("+", "") : text, type);
    }
}
