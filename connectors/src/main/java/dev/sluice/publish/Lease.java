package dev.sluice.publish;

import dev.sluice.dataset.DatasetRoot;
import dev.sluice.dataset.DatasetRoot.StoredHead;
import dev.sluice.dataset.Head;
import dev.sluice.dataset.HeadJson;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.store.Store;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The right to change a dataset. Whoever wrote the head last holds it, and keeps it by writing the head again. */
final class Lease {
    private final Store store;
    private final DatasetRoot root;
    private Head head;
    private @Nullable String etag;

    /** The head as last written, for as long as it is not known whether that write took effect. */
    private @Nullable Head inDoubt;

    /** Another run has written the head, and will finish or undo the record. */
    private static final class Lost extends RuntimeException {}

    private Lease(Store store, DatasetRoot root, Survey survey) {
        this.store = store;
        this.root = root;
        head = survey.head();
        etag = survey.etag();
    }

    /**
     * Swaps the surveyed head for the next, and does the work. An interrupt does not stop it.
     *
     * @return false if another run changed the head, before the work or during it
     */
    static boolean hold(
            Store store, DatasetRoot root, PublishSettings settings, Survey survey, Head next, Consumer<Lease> work) {
        return Parallel.await(Parallel.start(() -> {
            Lease lease = new Lease(store, root, survey);
            Heartbeat heartbeat = new Heartbeat();
            try {
                lease.advance(_ -> next);
                heartbeat.start(settings.renewalInterval(), lease::renew);
                work.accept(lease);
                return true;
            } catch (Lost e) {
                return false;
            } finally {
                heartbeat.stop();
            }
        }));
    }

    synchronized Head head() {
        return head;
    }

    /** Writes the head's next state. If the lease is lost, that ends the work. */
    synchronized void advance(UnaryOperator<Head> step) {
        if (!swap(step)) {
            throw new Lost();
        }
    }

    private synchronized boolean renew() {
        return head.phase() != Head.Phase.IDLE && swap(same -> same);
    }

    /** Finds out whether a write that failed took effect after all. */
    synchronized Head settle() {
        if (inDoubt != null) {
            readBack(inDoubt);
        }
        return head;
    }

    private boolean swap(UnaryOperator<Head> step) {
        Head written = step.apply(settle()).withNonce(Ids.next());
        inDoubt = written;
        // A write whose reply was lost may have won, whether the store then fails or reports the condition false.
        try {
            store.swap(root.headPath(), etag, HeadJson.write(written, root))
                    .ifPresent(version -> won(written, version));
        } catch (SluiceException e) {
            if (!readBack(written)) {
                throw e;
            }
        }
        return inDoubt == null || readBack(written);
    }

    private boolean readBack(Head written) {
        Optional<StoredHead> own =
                root.readHead(store).filter(stored -> stored.head().nonce().equals(written.nonce()));
        inDoubt = null;
        own.ifPresent(stored -> won(written, stored.etag()));
        return own.isPresent();
    }

    private void won(Head written, String version) {
        head = written;
        etag = version;
        inDoubt = null;
    }
}
