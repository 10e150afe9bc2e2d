package dev.sluice.store;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** One request's patience with failures that may pass: how often, how soon and for how long it is tried again. */
final class Retries {
    /** A server that takes no connections is more often misnamed or down than busy. */
    private static final Duration UNREACHABLE_WINDOW = Duration.ofSeconds(2);

    private static final int MAX_DOUBLINGS = 7;

    private final int maxAttempts;
    private final S3Limits limits;
    private final Duration retryWindow;
    private int failures;
    private long firstFailureNanos;

    Retries(int maxAttempts, S3Limits limits, S3Request request) {
        retryWindow = limits.retryWindowFor(request);
        this.maxAttempts = maxAttempts;
        this.limits = limits;
    }

    int failures() {
        return failures;
    }

    /** Pauses and returns true, or returns false at once if it is time to give up. */
    boolean backOff(IOException failure) throws InterruptedException {
        if (failures++ == 0) {
            firstFailureNanos = System.nanoTime();
        }
        long longest = limits.firstBackoff().toNanos() << Math.min(failures - 1, MAX_DOUBLINGS);
        long pause = ThreadLocalRandom.current().nextLong(longest / 2, longest + 1);
        boolean unreachable = failure instanceof ConnectException
                || failure instanceof UnknownHostException
                || failure instanceof NoRouteToHostException;
        Duration window = unreachable ? UNREACHABLE_WINDOW : retryWindow;
        if (failures >= maxAttempts || System.nanoTime() + pause - firstFailureNanos > window.toNanos()) {
            return false;
        }
        TimeUnit.NANOSECONDS.sleep(pause);
        return true;
    }
}
