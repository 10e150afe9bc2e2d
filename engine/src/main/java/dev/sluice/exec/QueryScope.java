package dev.sluice.exec;

import dev.sluice.exec.pipeline.Workers;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.spi.Resources;
import java.util.ArrayList;
import java.util.List;

/** What one query has opened. Closing it closes them all, newest first, however the query ended. */
final class QueryScope implements AutoCloseable {
    private final Resources resources;
    private final Workers workers;
    private final Measurements measurements;
    private final List<Runnable> closers = new ArrayList<>();

    QueryScope(Resources resources, Measurements measurements) {
        this(resources, measurements, new Workers(resources.threads()));
    }

    private QueryScope(Resources resources, Measurements measurements, Workers workers) {
        this.resources = resources;
        this.measurements = measurements;
        this.workers = workers;
    }

    /** For a query that takes less time than starting a thread. */
    static QueryScope onCallersThread(Resources resources, Measurements measurements) {
        return new QueryScope(new Resources(resources.memory(), 1), measurements, Workers.onCallersThread());
    }

    /** For a part of the query that is run many times, and not measured. If {@code alone}, it runs on the caller's thread. */
    QueryScope inner(boolean alone) {
        workers.checkNotStopped();
        return alone
                ? onCallersThread(resources, new Measurements())
                : new QueryScope(resources, new Measurements(), workers);
    }

    Workers workers() {
        return workers;
    }

    Measurements measurements() {
        return measurements;
    }

    Resources resources() {
        return resources;
    }

    MemoryAccount account(String purpose) {
        MemoryAccount account = resources.memory().open(purpose);
        onClose(account::close);
        return account;
    }

    /** The closer may also have been called before. */
    void onClose(Runnable closer) {
        closers.add(closer);
    }

    @Override
    public void close() {
        closers.reversed().forEach(Runnable::run);
    }
}
