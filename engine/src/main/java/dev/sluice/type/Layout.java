package dev.sluice.type;

/**
 * How values are held in a vector. There are few layouts so that joins, aggregates and sorts need few loops, which a
 * cold JVM compiles sooner.
 */
public enum Layout {
    /** One {@code long}. */
    WORD,
    /** Two {@code long}s: a signed high word and an unsigned low word. */
    WIDE,
    /** A slice of a byte array. */
    BYTES,
    /** A range of rows in a child vector. */
    LIST,
    /** One child vector for each field. */
    STRUCT
}
