package dev.sluice.spi;

import java.util.List;

/**
 * What a query wants of a table. The two filters only let a connector skip work: the engine tests every row itself.
 *
 * @param columns indexes into {@link Table#columns()}; a {@link ScanReader} addresses them by their place in this list
 */
public record ScanRequest(List<Integer> columns, PartitionFilter partitions, BoundsFilter bounds) {}
