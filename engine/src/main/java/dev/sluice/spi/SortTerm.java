package dev.sluice.spi;

/** A key of a table's sort order: the text of an expression on its columns. */
public record SortTerm(String sql, boolean descending, boolean nullsFirst) {}
