package dev.sluice.ducklake.model;

import java.util.List;

/** How a table's new files are split. The id is negative until it is committed. */
public record Partitioning(long id, List<Key> keys) {
    /** Of a table that never had keys. */
    public static final Partitioning NONE = new Partitioning(Long.MIN_VALUE, List.of());

    /** A transform, such as {@code identity}, {@code month} or {@code bucket(8)}, of a top-level column. */
    public record Key(long columnId, String transform) {}
}
