package dev.sluice.spark.translate;

import dev.sluice.plan.Plan;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files of one schema, which the query reads under a name.
 *
 * @param constants columns that have one value in each file
 * @param localRows if the files are yet to be written: the plan by which Sluice reads their rows itself
 */
public record View(
        String name,
        String source,
        List<Field> stored,
        List<Field> constants,
        List<File> files,
        @Nullable Plan localRows) {
    /** {@code constants} are in the form of {@link Literals#text}, and empty for NULL. */
    public record File(StoredFile stored, List<Optional<String>> constants) {}

    public View withFiles(List<StoredFile> written) {
        return new View(
                name,
                source,
                stored,
                constants,
                written.stream().map(file -> new File(file, List.of())).toList(),
                null);
    }
}
