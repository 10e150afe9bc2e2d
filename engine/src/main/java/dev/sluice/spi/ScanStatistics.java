package dev.sluice.spi;

/**
 * What a scan has read, and what it has passed over. Files in folders that were never listed are not counted, nor are
 * the row groups of files that were never opened.
 *
 * @param bytesRead the stored size of the wanted columns in the row groups that were read
 * @param bytesSkipped the rest of the stored size
 */
public record ScanStatistics(
        long filesRead,
        long filesSkipped,
        long rowGroupsRead,
        long rowGroupsSkipped,
        long bytesRead,
        long bytesSkipped) {
    public static final ScanStatistics NONE = new ScanStatistics(0, 0, 0, 0, 0, 0);
}
