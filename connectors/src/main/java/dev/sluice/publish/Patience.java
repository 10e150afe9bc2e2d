package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import java.time.Duration;

/** How long a run waits for others at one root. */
final class Patience {
    private static final int POLLS_PER_PERIOD = 100;
    /** The first pauses are halved up to this often, since a promotion on a near store takes a few milliseconds. */
    private static final int QUICK_POLLS = 3;

    private static final Duration LIMIT = Duration.ofMinutes(10);

    private final DatasetRoot root;
    private final PublishSettings settings;
    private final long startNanos = System.nanoTime();
    private int halvings = QUICK_POLLS;

    Patience(DatasetRoot root, PublishSettings settings) {
        this.root = root;
        this.settings = settings;
    }

    /** Waits until it is worth looking again. */
    void pause() {
        check();
        try {
            Thread.sleep(settings.leasePeriod().dividedBy((long) POLLS_PER_PERIOD << halvings));
            halvings = Math.max(0, halvings - 1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopped();
        }
    }

    void pause(Duration duration) {
        long end = System.nanoTime() + duration.toNanos();
        while (end - System.nanoTime() > 0) {
            pause();
        }
    }

    void check() {
        if (settings.stopRequested().getAsBoolean()) {
            throw stopped();
        }
        if (System.nanoTime() - startNanos > LIMIT.toNanos()) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN, "Other runs kept the lease on " + root.path() + "; run the job again later");
        }
    }

    private SluiceException stopped() {
        return new SluiceException(ErrorKind.STOPPED, "Stopped while waiting to publish to " + root.path());
    }
}
