package dev.sluice.store;

import java.time.Duration;

/**
 * The waits and sizes that tests shrink.
 *
 * @param silence how long the server may send nothing; the other deadlines are multiples of it
 * @param firstBackoff the pause before the first retry
 * @param singleCopyBytes the largest object that one request copies
 * @param copyPartBytes the part size for larger ones
 */
record S3Limits(Duration silence, Duration firstBackoff, long singleCopyBytes, long copyPartBytes) {
    static final S3Limits DEFAULT = new S3Limits(
            Duration.ofMillis(Long.getLong("sluice.s3.silence.ms", 30_000)),
            Duration.ofMillis(Long.getLong("sluice.s3.backoff.ms", 50)),
            5_000_000_000L,
            256 << 20);

    private static final long SLOWEST_BYTES_PER_SECOND = 64 * 1024;

    /** The server may need minutes to copy or assemble an object. */
    Duration silenceFor(S3Request request) {
        return request.isSlowOnServer() ? silence.multipliedBy(10) : silence;
    }

    /** Ends an attempt that is never silent for long, or that is stuck sending, where sockets have no timeout. */
    Duration deadlineFor(S3Request request) {
        return silenceFor(request).multipliedBy(3).plusSeconds(request.transferBytes() / SLOWEST_BYTES_PER_SECOND);
    }

    /** How long after a request's first failure another attempt may start. */
    Duration retryWindowFor(S3Request request) {
        return silenceFor(request).multipliedBy(4);
    }
}
