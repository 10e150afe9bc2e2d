package dev.sluice.job;

import static java.util.Objects.requireNonNull;

import dev.sluice.Session;
import dev.sluice.dataset.Datasets;
import dev.sluice.dataset.ReadLog;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import dev.sluice.report.Account;
import dev.sluice.sql.Statement;
import dev.sluice.store.StoreStatistics;
import dev.sluice.store.Stores;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One try at one value of a backfill, on a thread of its own. It computes at once, and publishes when it is told to. */
final class Attempt implements Turn {
    final Account account;

    /** Whether the values before it had not all ended when it began. */
    final boolean isEarly;

    final Limits limits;

    private final Job job;
    private final JobTraits traits;
    private final String label;
    private final Cancellation cancellation = new Cancellation();
    private final CountDownLatch ready = new CountDownLatch(1);
    private final CountDownLatch mayCommit = new CountDownLatch(1);
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    /** What earlier values have published since it began. */
    private final List<String> missedPaths = new ArrayList<>();

    /** The paths and globs from which rows may have gone to its output. */
    private final List<String> inputs = new ArrayList<>();

    private int patternsSeen;
    private Set<String> destinations = Set.of();
    private @Nullable Workspace workspace;
    private @Nullable Failure failure;

    Attempt(Job job, JobTraits traits, String label, Limits limits, Account account, boolean isEarly) {
        this.job = job;
        this.traits = traits;
        this.label = label;
        this.limits = limits;
        this.account = account;
        this.isEarly = isEarly;
    }

    /** Does the work with this attempt's workspace. {@code afterwards} gives the requests that it alone has made. */
    void start(
            Stores stores, PublishSettings publishing, Consumer<Workspace> work, Supplier<StoreStatistics> afterwards) {
        Thread.ofPlatform().daemon().name("sluice-value").start(() -> {
            try {
                cancellation.run(() -> run(stores, publishing.withStop(cancellation::wasRequested), work));
                account.end(afterwards.get());
            } finally {
                ready.countDown();
                ended.complete(true);
            }
        });
    }

    private boolean run(Stores stores, PublishSettings publishing, Consumer<Workspace> work) {
        try (Workspace own = new Workspace(limits, stores, publishing)) {
            workspace = own;
            work.accept(own);
        } catch (RuntimeException | Error e) {
            failure = Failure.of(e, cancellation.wasRequested()).advised(account.sizing());
            account.fail(failure.exitCode(), failure.message());
        }
        return true;
    }

    @Override
    public String label() {
        return label;
    }

    /** A value that is done at all of its destinations costs no statement that reads. */
    @Override
    public boolean proceeds(int statement, Session session, Set<String> known) {
        destinations = known;
        noteInputsOf(statement - 1);
        if (statement != traits.firstWork()
                || !traits.touchesOnlyFiles()
                || account.runId().isEmpty()) {
            return true;
        }
        List<String> all = Lookahead.destinations(job, statement, session).orElse(List.of());
        if (all.isEmpty() || !all.stream().allMatch(requireNonNull(workspace).connector::wasCommitted)) {
            return true;
        }
        all.stream().distinct().map(Published::skipped).forEach(account::add);
        return false;
    }

    /** What a check or a bare query reads goes nowhere, and a view is read where it is used. */
    private void noteInputsOf(int statement) {
        List<String> patterns = reads().patterns();
        if (statement >= 0) {
            Statement tree = job.script().statements().get(statement).tree();
            if (!(tree instanceof Statement.Assert
                    || tree instanceof Statement.Select
                    || tree instanceof Statement.CreateView)) {
                inputs.addAll(patterns.subList(patternsSeen, patterns.size()));
            }
        }
        patternsSeen = patterns.size();
    }

    private ReadLog reads() {
        return requireNonNull(workspace).connector.reads();
    }

    @Override
    public void awaitCommit() {
        noteInputsOf(job.script().statements().size() - 1);
        ready.countDown();
        try {
            mayCommit.await();
        } catch (InterruptedException e) {
            throw SluiceException.stopped(e);
        }
    }

    /** Returns once it waits to publish, or has ended. The methods that ask about it are for afterwards. */
    void awaitReady() throws InterruptedException {
        ready.await();
    }

    void miss(List<String> paths) {
        missedPaths.addAll(paths);
    }

    /** Whether it might have computed something else, had it begun after the values before it. */
    boolean missedAnything() {
        return missedPaths.stream().anyMatch(reads()::couldSee);
    }

    /** Whether its output may rest on what is at one of these destinations. */
    boolean buildsOn(Set<String> others) {
        return inputs.stream()
                .anyMatch(pattern ->
                        !pattern.isEmpty() && others.stream().anyMatch(other -> Datasets.mayOverlap(pattern, other)));
    }

    Set<String> destinations() {
        return destinations;
    }

    Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    /** Lets it publish, and waits for its end. */
    void commit() throws InterruptedException {
        mayCommit.countDown();
        try {
            ended.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean wasLetCommit() {
        return mayCommit.getCount() == 0;
    }

    /** A promotion that has begun is finished. */
    void cancel() {
        cancellation.request();
    }

    void awaitEnd() {
        ended.join();
    }
}
