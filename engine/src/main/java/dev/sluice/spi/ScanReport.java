package dev.sluice.spi;

/** One scan of a statement, under its table's {@linkplain Table#description() description}. */
public record ScanReport(String description, ScanStatistics statistics) {}
