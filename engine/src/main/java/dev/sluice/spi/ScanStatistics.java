package dev.sluice.spi;

/**
 * What a scan has read, and what it has passed over. Files in folders that were never listed are not counted, nor are
 * the row groups of files that were never opened.
 *
 * @param bytesRead the stored size of the wanted columns in the row groups that were read
 * @param bytesSkipped the rest of the stored size
 * @param skippedByBloomFilter how many of the skipped row groups a bloom filter ruled out
 * @param skippedByDictionary how many of them a dictionary ruled out
 * @param pagesSkipped the pages of the wanted columns that a page index ruled out
 */
public record ScanStatistics(
        long filesRead,
        long filesSkipped,
        long rowGroupsRead,
        long rowGroupsSkipped,
        long bytesRead,
        long bytesSkipped,
        long skippedByBloomFilter,
        long skippedByDictionary,
        long pagesSkipped) {
    public static final ScanStatistics NONE = new ScanStatistics(0, 0, 0, 0, 0, 0);

    /** For a table without indexes. */
    public ScanStatistics(
            long filesRead,
            long filesSkipped,
            long rowGroupsRead,
            long rowGroupsSkipped,
            long bytesRead,
            long bytesSkipped) {
        this(filesRead, filesSkipped, rowGroupsRead, rowGroupsSkipped, bytesRead, bytesSkipped, 0, 0, 0);
    }

    public ScanStatistics plus(ScanStatistics other) {
        return new ScanStatistics(
                filesRead + other.filesRead,
                filesSkipped + other.filesSkipped,
                rowGroupsRead + other.rowGroupsRead,
                rowGroupsSkipped + other.rowGroupsSkipped,
                bytesRead + other.bytesRead,
                bytesSkipped + other.bytesSkipped,
                skippedByBloomFilter + other.skippedByBloomFilter,
                skippedByDictionary + other.skippedByDictionary,
                pagesSkipped + other.pagesSkipped);
    }
}
