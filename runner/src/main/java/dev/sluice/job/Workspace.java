package dev.sluice.job;

import dev.sluice.Session;
import dev.sluice.connector.FileConnector;
import dev.sluice.dataset.Parallel;
import dev.sluice.error.SluiceException;
import dev.sluice.memory.Demand;
import dev.sluice.memory.MemoryPool;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import dev.sluice.report.Sizing;
import dev.sluice.spi.Connector;
import dev.sluice.sql.ScriptStatement;
import dev.sluice.store.Stores;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The engine with its memory and its connection to files, for one command. Closing it abandons what is not promoted. */
public final class Workspace implements AutoCloseable {
    final Limits limits;
    final MemoryPool memory;
    final FileConnector connector;

    /** The stores stay open after it. */
    public Workspace(Limits limits, Stores stores, PublishSettings publishing) {
        this.limits = limits;
        memory = new MemoryPool(limits.poolBytes());
        connector = new FileConnector(stores, publishing);
    }

    Session newSession(Connector outside) {
        return new Session(outside, memory, limits.settings());
    }

    /** Once promotion has begun it is better finished, so it runs on a thread that a stop does not interrupt. */
    void commit(Consumer<Published> outcomes) {
        checkNotStopped();
        // A virtual thread would take several wake-ups for each reply of a lake's catalog.
        Parallel.await(CompletableFuture.runAsync(
                        () -> connector.commit(outcomes),
                        Thread.ofPlatform().daemon().name("commit")::start)
                .thenApply(_ -> true));
    }

    /** Those by which the open transaction's statements could be run in parts, if they were short of memory. */
    Optional<Advice.Partitions> partitions(List<ScriptStatement> statements) {
        boolean wasShort = memory.spillSpace().written() > 0 || memory.demand().shortage() != Demand.Shortage.NONE;
        return wasShort ? Advice.partitions(connector.reads().files(), statements) : Optional.empty();
    }

    Sizing sizing(Optional<Advice.Partitions> partitions, long spilledBefore) {
        Demand demand = memory.demand();
        return Advice.of(new Advice.Measured(
                demand.largestOwner(),
                demand.largestBytes(),
                memory.spillSpace().written() - spilledBefore,
                memory.limit(),
                memory.limit() < limits.poolBytes(),
                demand.shortage(),
                partitions));
    }

    static void checkNotStopped() {
        if (Thread.interrupted()) {
            throw SluiceException.stopped(new InterruptedException());
        }
    }

    @Override
    public void close() {
        abort();
        connector.lakes().close();
    }

    void abort() {
        // A stop must not cut the cleanup short.
        Thread.interrupted();
        connector.abort();
    }
}
