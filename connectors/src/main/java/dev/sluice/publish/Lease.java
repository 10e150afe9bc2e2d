package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.DatasetRoot.StoredHead;
import dev.sluice.dataset.Head;
import dev.sluice.dataset.HeadJson;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The right to change a dataset. Whoever wrote the head last holds it, and keeps it by writing the head again. */
final class Lease implements AutoCloseable {
    private static final int RENEWALS_PER_PERIOD = 4;

    private final Store store;
    private final DatasetRoot root;
    private final CountDownLatch closed = new CountDownLatch(1);
    private Head head;
    private @Nullable String etag;
    private boolean lost;

    private Lease(Store store, DatasetRoot root, Survey survey) {
        this.store = store;
        this.root = root;
        head = survey.head();
        etag = survey.etag();
    }

    /** Swaps the surveyed head for the next; empty if another run has changed it since. */
    static Optional<Lease> take(Store store, DatasetRoot root, Survey survey, Head next, Duration period) {
        Lease lease = new Lease(store, root, survey);
        if (!lease.swap(next)) {
            return Optional.empty();
        }
        Thread.startVirtualThread(() -> lease.renewEvery(period.dividedBy(RENEWALS_PER_PERIOD)));
        return Optional.of(lease);
    }

    synchronized Head head() {
        return head;
    }

    synchronized boolean isLost() {
        return lost;
    }

    /** Moves to the next phase, or throws if the lease was lost. */
    void advance(UnaryOperator<Head> step) {
        if (!swap(step.apply(head()))) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN,
                    "This run lost its lease on " + root.folder() + ". Another run will publish all of its output"
                            + " there or none; look at the dataset before running a job again that appends to it");
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
    }

    private synchronized boolean swap(Head next) {
        Head written = next.withNonce(Ids.next());
        Optional<String> newEtag;
        // A write whose reply was lost may have won, whether the store then fails or reports the condition false.
        try {
            newEtag = store.swap(root.headPath(), etag, HeadJson.write(written, root));
        } catch (SluiceException e) {
            newEtag = Optional.of(readBack(written).orElseThrow(() -> e));
        }
        newEtag = newEtag.or(() -> readBack(written));
        if (newEtag.isPresent()) {
            head = written;
            etag = newEtag.get();
        }
        lost = newEtag.isEmpty();
        return !lost;
    }

    private Optional<String> readBack(Head written) {
        return root.readHead(store)
                .filter(stored -> stored.head().nonce().equals(written.nonce()))
                .map(StoredHead::etag);
    }

    private void renewEvery(Duration interval) {
        try {
            boolean held = true;
            while (held && !closed.await(interval.toNanos(), TimeUnit.NANOSECONDS)) {
                held = renew();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean renew() {
        try {
            return closed.getCount() > 0 && head.phase() != Head.Phase.IDLE && swap(head);
        } catch (SluiceException e) {
            LoggerFactory.getLogger(Lease.class).warn("Could not renew a lease: {}", e.getMessage());
            return true;
        }
    }
}
