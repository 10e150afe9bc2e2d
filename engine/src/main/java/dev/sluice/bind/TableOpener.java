package dev.sluice.bind;

import dev.sluice.error.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens a statement's tables side by side, since each takes several round trips to storage. */
final class TableOpener implements AutoCloseable {
    private static final int MAX_AT_ONCE = 16;

    private final List<FutureTask<?>> waiting = new ArrayList<>();
    private @Nullable ExecutorService threads;
    private boolean closedToRequests;

    private static final class TableNeeded extends RuntimeException {}

    /** Nothing starts until some table is asked for; then all that are waiting do. */
    <T> Supplier<T> open(Supplier<T> opening) {
        FutureTask<T> task = new FutureTask<>(opening::get);
        waiting.add(task);
        return () -> {
            if (closedToRequests) {
                throw new TableNeeded();
            }
            startWaiting();
            return Futures.await(task);
        };
    }

    /** Does the work only up to the point where it first needs a table. */
    void untilFirstTable(Runnable work) {
        closedToRequests = true;
        try {
            work.run();
        } catch (TableNeeded e) {
            waiting.clear();
        } finally {
            closedToRequests = false;
        }
    }

    private void startWaiting() {
        if (waiting.size() == 1) {
            waiting.removeFirst().run();
        }
        for (FutureTask<?> task : waiting) {
            if (threads == null) {
                threads = Executors.newFixedThreadPool(
                        MAX_AT_ONCE, Thread.ofVirtual().factory());
            }
            threads.execute(task);
        }
        waiting.clear();
    }

    /** Stops what is still opening after another table has failed. */
    @Override
    public void close() {
        if (threads != null) {
            threads.shutdownNow();
        }
    }
}
