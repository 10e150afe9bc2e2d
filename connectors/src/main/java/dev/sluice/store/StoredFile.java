package dev.sluice.store;

/** One version of a file. The path is an {@code s3://bucket/key} URL or a local path, with {@code /} between folders. */
public record StoredFile(String path, long size, String etag) {}
