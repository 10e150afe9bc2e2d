package dev.sluice.ducklake.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the columns of a file that another tool wrote are found by name. The id is negative until it is committed. */
public record NameMapping(long id, List<Entry> entries) {
    /**
     * One field of the file, which feeds the table's column {@code target}.
     *
     * @param number like {@code parent}, counts within the mapping alone
     * @param isPartition whether the value is in a {@code name=value} folder of the file's path instead
     */
    public record Entry(
            long number, String name, long target, @Nullable Long parent, boolean isPartition) {}

    public Optional<Entry> of(long columnId) {
        return entries.stream().filter(entry -> entry.target() == columnId).findFirst();
    }
}
