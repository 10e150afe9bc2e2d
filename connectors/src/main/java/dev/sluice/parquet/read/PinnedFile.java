package dev.sluice.parquet.read;

import dev.sluice.dataset.DataFile;
import dev.sluice.type.Field;
import dev.sluice.type.Value;
import java.util.List;

/**
 * One version of a file that a scan needs, for another program to read.
 *
 * @param columns where each column of the scan comes from in this file
 */
public record PinnedFile(DataFile file, List<Source> columns) {
    /** Where a column's values come from. */
    public sealed interface Source {}

    /**
     * A column of the file, under the name and type that it has there.
     *
     * @param hybridCalendar whether Spark wrote the file with the Julian calendar for early days, which our reader ignores
     */
    public record Stored(Field field, boolean hybridCalendar) implements Source {}

    /** A partition key, or the file's name. */
    public record FromPath(Value value) implements Source {}

    /** The file lacks the column, so it is NULL. */
    public record Absent() implements Source {}

    /** Values that our reader makes in a way of its own. */
    public record Peculiar(String what) implements Source {}

    /**
     * A scan's files.
     *
     * @param skipped those that their statistics rule out
     */
    public record Selection(List<PinnedFile> files, List<DataFile> skipped) {}
}
