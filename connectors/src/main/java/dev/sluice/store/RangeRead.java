package dev.sluice.store;

import java.io.EOFException;
import java.io.IOException;
import java.net.HttpURLConnection;
import software.amazon.awssdk.http.SdkHttpMethod;

/** A ranged GET of one version, straight into the caller's array. After a cut it asks only for what is missing. */
final class RangeRead implements S3Reply.Reader<Boolean> {
    private final StoredFile file;
    private final S3Request request;
    private final S3Counters counters;
    private final byte[] into;
    private final int end;
    private int filled;
    private long position;

    RangeRead(StoredFile file, long position, byte[] into, int start, int length, S3Counters counters) {
        this.file = file;
        this.request =
                new S3Request(S3Request.Kind.GET, SdkHttpMethod.GET, S3Path.parse(file.path())).range(position, length);
        if (!file.isImmutable()) {
            request.ifMatch(file.etag());
        }
        this.counters = counters;
        this.into = into;
        this.end = start + length;
        this.filled = start;
        this.position = position;
    }

    void run(S3Services services) {
        if (!services.of(request.path).sendIfPresent(request, this).orElse(false)) {
            throw StoreErrors.changed(file);
        }
    }

    /** Returns false for another version, which a server that ignores the condition sends. */
    @Override
    public Boolean read(S3Reply reply) throws IOException {
        if (!file.isImmutable() && !reply.etag().equals(file.etag())) {
            return false;
        }
        boolean startsHere = reply.status == HttpURLConnection.HTTP_PARTIAL
                ? reply.header("Content-Range").startsWith("bytes " + position + "-")
                : position == 0;
        if (!startsHere) {
            throw new S3Refusal(reply.status, "WrongRange", "The server did not send the range that was asked for", "");
        }
        try {
            while (filled < end) {
                int count = reply.body.read(into, filled, end - filled);
                if (count < 0) {
                    throw new EOFException("the reply ended early");
                }
                filled += count;
                position += count;
                counters.bytesRead.addAndGet(count);
            }
            return true;
        } catch (IOException e) {
            request.range(position, end - filled);
            throw e;
        }
    }
}
