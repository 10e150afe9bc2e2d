package dev.sluice.parquet.decode;

/** How a column's values look in the plain encoding, as far as it decides how they become the engine's. */
public enum StoredForm {
    BOOLEAN,
    INT32,
    UNSIGNED_INT32,
    /** Also DOUBLE, whose bits are kept as they are. */
    INT64,
    UNSIGNED_INT64,
    MILLIS_INT32,
    MILLIS_INT64,
    NANOS_INT64,
    /** Nanoseconds of the day, then a Julian day. */
    INT96,
    FLOAT,
    FLOAT16,
    /** Months, days and milliseconds. */
    INTERVAL,
    /** A decimal's unscaled value, most significant byte first. */
    BIG_ENDIAN,
    BYTES,
    UTF8
}
