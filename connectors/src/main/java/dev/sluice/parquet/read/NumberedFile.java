package dev.sluice.parquet.read;

import dev.sluice.spi.ColumnBounds;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that a catalog lists, and the catalog's knowledge of it. Any thread may call it. */
public interface NumberedFile {
    /** A column of the file, or a field of one of its structs. */
    record Candidate(String name, @Nullable Integer id) {}

    StoredFile stored();

    /** The length of its footer, or 0 if that is not known. */
    long footerBytes();

    /** Which of these siblings holds the field; negative if none does. */
    int find(NumberedField field, List<Candidate> siblings);

    /** The value of a column that no field holds. */
    default Value absent(NumberedField field) {
        return field.absent();
    }

    default ColumnBounds bounds(NumberedField field) {
        return ColumnBounds.UNKNOWN;
    }

    /** Called ahead of the workers once the file is known to be needed, to fetch whatever goes with it. */
    default void prepare() {}
}
