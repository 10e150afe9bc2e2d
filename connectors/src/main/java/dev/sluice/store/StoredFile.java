package dev.sluice.store;

/** One version of a file. The path is an {@code s3://bucket/key} URL or a local path, with {@code /} between folders. */
public record StoredFile(String path, long size, String etag) {
    /** A file that is never rewritten, as those that a catalog lists. It is read without a check of its version. */
    public static StoredFile immutable(String path, long size) {
        return new StoredFile(path, size, "");
    }

    boolean isImmutable() {
        return etag.isEmpty();
    }
}
