package dev.sluice.job;

import dev.sluice.report.Account;
import dev.sluice.store.ReadCache;

/**
 * Decides how many values of a backfill are under way at once, and what memory each gets. A small job on S3 mostly waits
 * for replies, so the next values are computed meanwhile.
 */
final class Overlap {
    /** Of the memory for data, for the bytes of files that every value reads. */
    private static final int CACHE_SHARE = 8;

    private static final long MAX_CACHE_BYTES = 1L << 30;

    /** A value gets this many times the largest peak so far. */
    private static final int HEADROOM = 2;

    private final ReadCache cache;
    private final long poolBytes;
    private int most;
    private long largestPeak;
    private boolean isMeasured;
    private int valuesAlone;
    private int nextValuesAlone = 2;

    Overlap(int most, long poolBytes) {
        this.most = most;
        this.poolBytes = poolBytes;
        cache = new ReadCache(Math.min(MAX_CACHE_BYTES, poolBytes / CACHE_SHARE));
    }

    ReadCache cache() {
        return cache;
    }

    /** What all values under way may have together. */
    long budget() {
        return poolBytes - cache.capacity();
    }

    /** The limits for a value that starts now. */
    Limits shareOf(Limits whole) {
        int width = !isMeasured || valuesAlone > 0
                ? 1
                : Math.clamp(budget() / Math.max(HEADROOM * largestPeak, whole.leastPoolBytes()), 1, most);
        return whole.part(budget() / width, width);
    }

    /** Hears of a value that has been computed and published. */
    void published(Account run, boolean toRemoteStore) {
        isMeasured = true;
        largestPeak = Math.max(largestPeak, run.peakBytes());
        valuesAlone = Math.max(0, valuesAlone - 1);
        if (run.spilledBytes() > 0) {
            giveAllMemory();
        }
        // Local files leave no wait to hide, and a link could give one file two paths.
        if (!toRemoteStore) {
            most = 1;
        }
    }

    /** Hears that a value read what an earlier one then changed. If all do, few are computed in vain. */
    void collided() {
        valuesAlone = nextValuesAlone;
        nextValuesAlone *= 2;
    }

    /** From now on, values have what a single run would. */
    void giveAllMemory() {
        most = 1;
        cache.disable();
    }

    /** Whether these left room for another value. */
    boolean isShare(Limits limits) {
        return limits.poolBytes() <= poolBytes / 2;
    }

    boolean isAllMemory(Limits limits) {
        return limits.poolBytes() == poolBytes;
    }
}
