package dev.sluice.spark.driver;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Notices that Sluice has gone. No signal reaches a driver on a cluster, and none is sent if Sluice is killed. */
final class MarkerWatch {
    private static final int LOOKS_PER_PERIOD = 4;
    private static final int SILENT_PERIODS = 12;

    private final Mailbox mailbox;
    private final Path marker;
    private final Duration leasePeriod;
    private volatile boolean abandoned;

    MarkerWatch(Mailbox mailbox, Path marker, Duration leasePeriod) {
        this.mailbox = mailbox;
        this.marker = marker;
        this.leasePeriod = leasePeriod;
    }

    void start(Runnable onAbandoned) throws IOException {
        if (mailbox.versionOf(marker).isEmpty()) {
            throw new IOException("Spark does not find " + marker
                    + ". Either Sluice has ended, or Spark does not see the same files");
        }
        Thread thread = new Thread(
                () -> {
                    try {
                        awaitSilence();
                    } catch (InterruptedException e) {
                        return;
                    }
                    abandoned = true;
                    onAbandoned.run();
                },
                "sluice-marker-watch");
        thread.setDaemon(true);
        thread.start();
    }

    boolean isAbandoned() {
        return abandoned;
    }

    private void awaitSilence() throws InterruptedException {
        Optional<Long> last = Optional.of(0L);
        for (int unchanged = 0; last.isPresent() && unchanged < LOOKS_PER_PERIOD * SILENT_PERIODS; unchanged++) {
            Thread.sleep(leasePeriod.dividedBy(LOOKS_PER_PERIOD).toMillis());
            try {
                Optional<Long> now = mailbox.versionOf(marker);
                if (!now.equals(last)) {
                    last = now;
                    unchanged = 0;
                }
            } catch (IOException e) {
                // If the store stays silent, so does the marker.
                continue;
            }
        }
    }
}
