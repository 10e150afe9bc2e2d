package dev.sluice.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The running totals behind {@link StoreStatistics}. */
final class S3Counters {
    private final Map<S3Request.Kind, Long> requests = new ConcurrentHashMap<>();

    final AtomicLong retries = new AtomicLong();
    final AtomicLong bytesRead = new AtomicLong();
    final AtomicLong bytesWritten = new AtomicLong();

    void count(S3Request.Kind kind) {
        requests.merge(kind, 1L, Long::sum);
    }

    StoreStatistics snapshot() {
        return new StoreStatistics(
                total(S3Request.Kind.LIST),
                total(S3Request.Kind.GET),
                total(S3Request.Kind.HEAD),
                total(S3Request.Kind.PUT),
                total(S3Request.Kind.COPY),
                total(S3Request.Kind.DELETE),
                retries.get(),
                bytesRead.get(),
                bytesWritten.get());
    }

    private long total(S3Request.Kind kind) {
        return requests.getOrDefault(kind, 0L);
    }
}
