package dev.sluice.ducklake.model;

import dev.sluice.parquet.read.FileSummary;
import dev.sluice.parquet.read.LeafSummary;
import dev.sluice.parquet.read.NumberedField;
import dev.sluice.store.StoredFile;
import dev.sluice.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A data file. Its id is negative until it is committed.
 *
 * @param summaries by column id; for a file from the catalog, only those that were asked for
 */
public record LakeFile(
        long id,
        Content content,
        Life life,
        @Nullable Long rowIdStart,
        Partition partition,
        @Nullable NameMapping mapping,
        Map<Long, LeafSummary> summaries) {
    /** The two columns that a file may have after its table's. */
    public static final NumberedField ROW_ID = NumberedField.of(2147483540, "_ducklake_internal_row_id", Type.BIGINT);

    public static final NumberedField SNAPSHOT_ID =
            NumberedField.of(2147483539, "_ducklake_internal_snapshot_id", Type.BIGINT);

    /** Rows have ids from here on until they are committed. */
    public static final long PROVISIONAL_ROW_IDS = 1_000_000_000_000_000_000L;

    /** What data files and delete files have alike. {@code footerBytes} and {@code rowGroups} are 0 if they are not known. */
    public record Content(String path, long rows, long bytes, long footerBytes, int rowGroups) {
        public static Content of(FileSummary summary) {
            return new Content(
                    summary.file().path(),
                    summary.rows(),
                    summary.file().size(),
                    summary.footerBytes(),
                    summary.rowGroups());
        }

        public StoredFile stored() {
            return StoredFile.immutable(path, bytes);
        }
    }

    /**
     * The snapshots that see a file: from {@code begin}, and before {@code end}.
     *
     * @param partialMax if its rows come from several snapshots, the last of those
     */
    public record Life(
            long begin, @Nullable Long end, @Nullable Long partialMax) {
        public static Life from(long begin) {
            return new Life(begin, null, null);
        }

        /** Of rows that these snapshots and those between them added. */
        public static Life spanning(long first, long last) {
            return new Life(first, null, last);
        }

        public long lastAddition() {
            return partialMax == null ? begin : partialMax;
        }

        public boolean includes(long snapshot) {
            return begin <= snapshot && (end == null || snapshot < end);
        }
    }

    /** The partitioning that a file was written under, and its value for each key as text. */
    public record Partition(@Nullable Long id, List<@Nullable String> values) {
        public static final Partition NONE = new Partition(null, List.of());
    }

    public boolean isCommitted() {
        return id >= 0;
    }

    public LakeFile as(long newId, Life newLife, @Nullable Long newRowIdStart) {
        return new LakeFile(newId, content, newLife, newRowIdStart, partition, mapping, summaries);
    }

    public LakeFile withPartition(Partition newPartition) {
        return new LakeFile(id, content, life, rowIdStart, newPartition, mapping, summaries);
    }
}
