package dev.sluice.publish;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * How a process publishes.
 *
 * @param leasePeriod how long a head must stay unchanged before its writer counts as dead. All runs must agree on it
 * @param run the same for all tries of one logical run, and for no other; empty if there is no such key
 * @param singleWriter the user's word that runs never overlap, so that the store need not honour conditional writes
 * @param stopRequested ends a wait for other runs, unless the job has begun to publish
 * @param largeFileBytes the size from which a file is copied into an open upload before the lease is taken
 * @param series what the transaction shares with the others of its backfill
 */
public record PublishSettings(
        Duration leasePeriod,
        String run,
        boolean singleWriter,
        BooleanSupplier stopRequested,
        long largeFileBytes,
        Series series) {
    public static final PublishSettings DEFAULT = new PublishSettings(
            Duration.ofMillis(Long.getLong("sluice.lease.ms", 10_000)), "", false, () -> false, 64 << 20, Series.NONE);

    private static final int RENEWALS_PER_PERIOD = 4;

    public PublishSettings withRun(String key) {
        return new PublishSettings(leasePeriod, key, singleWriter, stopRequested, largeFileBytes, series);
    }

    public PublishSettings withSingleWriter(boolean declared) {
        return new PublishSettings(leasePeriod, run, declared, stopRequested, largeFileBytes, series);
    }

    public PublishSettings withStop(BooleanSupplier requested) {
        return new PublishSettings(leasePeriod, run, singleWriter, requested, largeFileBytes, series);
    }

    public PublishSettings withSeries(Series shared) {
        return new PublishSettings(leasePeriod, run, singleWriter, stopRequested, largeFileBytes, shared);
    }

    PublishSettings withLargeFileBytes(long bytes) {
        return new PublishSettings(leasePeriod, run, singleWriter, stopRequested, bytes, series);
    }

    Duration renewalInterval() {
        return leasePeriod.dividedBy(RENEWALS_PER_PERIOD);
    }
}
