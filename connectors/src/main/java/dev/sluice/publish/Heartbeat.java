package dev.sluice.publish;

import dev.sluice.error.SluiceException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/** Rewrites a control file in the background, to show that this process is alive. */
public final class Heartbeat {
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** Goes on until it is stopped or {@code renew} returns false. */
    public void start(Duration interval, BooleanSupplier renew) {
        Thread.startVirtualThread(() -> {
            try {
                boolean goOn = true;
                while (goOn && !stopped.await(interval.toNanos(), TimeUnit.NANOSECONDS)) {
                    goOn = beat(renew);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private synchronized boolean beat(BooleanSupplier renew) {
        try {
            return stopped.getCount() > 0 && renew.getAsBoolean();
        } catch (SluiceException e) {
            LoggerFactory.getLogger(Heartbeat.class).warn("Could not show that this run is alive: {}", e.getMessage());
            return true;
        }
    }

    /** No renewal is under way once this returns. */
    public synchronized void stop() {
        stopped.countDown();
    }
}
