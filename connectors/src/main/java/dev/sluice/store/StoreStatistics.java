package dev.sluice.store;

/**
 * What was asked of S3. Every attempt counts as a request of its kind.
 *
 * @param puts uploads, with the requests that start and complete a multipart upload
 * @param deletes requests that delete objects or abort an upload
 * @param bytesRead object content received, without listings and headers
 */
public record StoreStatistics(
        long lists,
        long gets,
        long heads,
        long puts,
        long copies,
        long deletes,
        long retries,
        long bytesRead,
        long bytesWritten) {
    public static final StoreStatistics NONE = new StoreStatistics(0, 0, 0, 0, 0, 0, 0, 0, 0);

    public StoreStatistics plus(StoreStatistics other) {
        return new StoreStatistics(
                lists + other.lists,
                gets + other.gets,
                heads + other.heads,
                puts + other.puts,
                copies + other.copies,
                deletes + other.deletes,
                retries + other.retries,
                bytesRead + other.bytesRead,
                bytesWritten + other.bytesWritten);
    }

    public long requests() {
        return lists + gets + heads + puts + copies + deletes;
    }
}
