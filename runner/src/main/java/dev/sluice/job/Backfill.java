package dev.sluice.job;

import dev.sluice.dataset.SharedListings;
import dev.sluice.each.Each;
import dev.sluice.each.Shard;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import dev.sluice.publish.Series;
import dev.sluice.report.Account;
import dev.sluice.report.BackfillAccount;
import dev.sluice.report.Output;
import dev.sluice.store.StoreStatistics;
import dev.sluice.store.Stores;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a job once for each value, with the results of running them one after the other. Values publish in order. One that
 * began early is thrown away and run again if it failed, or if it looked at a path that an earlier value then changed.
 */
final class Backfill {
    private static final Logger LOG = LoggerFactory.getLogger(Backfill.class);

    /** For a value whose input changed under it, or whose storage failed. Neighbouring shards make the first likely. */
    private static final int MAX_TRIES = 4;

    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final Duration LISTING_LIFE = Duration.ofSeconds(2);

    private final JobRun run;
    private final Job job;
    private final Each each;
    private final Stores stores;
    private final Account total;
    private final List<String> values;
    private final BackfillAccount sums;
    private final JobTraits traits;
    private final PublishSettings publishing;
    private final Overlap overlap;
    private final Setbacks setbacks;

    /** In the order of their values, of which the first is the next to be settled. */
    private final Deque<Attempt> underWay = new ArrayDeque<>();

    private int settled;
    private int failedTries;
    private boolean storesAreUsed;
    private Set<Published.File> lastAdded = Set.of();
    private boolean warnedOfReplacing;

    Backfill(JobRun run, Job job, Each each, Stores stores, Account total) {
        this.run = run;
        this.job = job;
        this.each = each;
        this.stores = stores;
        this.total = total;
        values = each.ownValues();
        sums = new BackfillAccount(total, each);
        job.with(each.name(), "").check();
        total.runId().ifPresent(job::runKey);
        traits = JobTraits.of(job.script());
        // A secret can make one path mean another store.
        SharedListings listings = traits.makesSecrets() ? SharedListings.NONE : new SharedListings(LISTING_LIFE);
        publishing =
                run.setup().publishing().withSeries(new Series(each.values().size(), listings));
        Limits limits = run.setup().limits();
        boolean mayOverlap =
                traits.touchesOnlyFiles() && !total.isDryRun() && !publishing.singleWriter() && !job.hasOtherEngine();
        overlap = new Overlap(mayOverlap ? each.overlap() : 1, limits.poolBytes());
        setbacks = new Setbacks(each.afterFailure(), traits);
        LOG.info(
                "Using {}, for {} values of {}{}",
                limits.description(),
                values.size(),
                each.name(),
                each.shard().equals(Shard.WHOLE) ? "" : " as shard " + each.shard());
    }

    /** Empty if every value is done. */
    Optional<Failure> run() {
        try {
            while (settled < values.size() && !setbacks.stops()) {
                if (Thread.interrupted() || run.stopRequested().getAsBoolean()) {
                    throw new InterruptedException();
                }
                startMore();
                advance(underWay.getFirst());
                run.setup().betweenValues();
            }
        } catch (InterruptedException e) {
            stop();
            if (settled < values.size()) {
                return Optional.of(Failure.of(SluiceException.stopped(e), true));
            }
        } finally {
            discardAll();
        }
        JobLog.sizing(total.sizing());
        return setbacks.verdict(sums.values());
    }

    private void startMore() {
        while (settled + underWay.size() < values.size()) {
            Limits share = overlap.shareOf(run.setup().limits());
            long taken = underWay.stream()
                    .mapToLong(attempt -> attempt.limits.poolBytes())
                    .sum();
            if (!underWay.isEmpty() && (failedTries > 0 || taken + share.poolBytes() > overlap.budget())) {
                return;
            }
            underWay.add(start(settled + underWay.size(), share));
        }
    }

    private Attempt start(int index, Limits limits) {
        Job own = job.with(each.name(), values.get(index));
        Account account = new Account(total.runId().orElse(null), total.isDryRun());
        Attempt attempt = new Attempt(
                own, traits, each.name() + "=" + values.get(index) + ": ", limits, account, !underWay.isEmpty());
        // The first value's secrets stay in the run's own stores, for the report.
        boolean needsOwnStores = traits.makesSecrets() && storesAreUsed;
        Stores used = needsOwnStores ? new Stores(run.setup().environment()) : stores;
        storesAreUsed = true;
        used.readThrough(overlap.cache());
        overlap.cache().nextRound();
        Consumer<Workspace> work = total.isDryRun()
                ? workspace -> dryRun(own, index, workspace, account)
                : workspace -> own.run(workspace, account, attempt);
        attempt.start(
                used,
                publishing.withRun(total.runId().map(own::runKey).orElse("")),
                work,
                () -> needsOwnStores ? close(used) : StoreStatistics.NONE);
        return attempt;
    }

    private void dryRun(Job own, int index, Workspace workspace, Account account) {
        run.planLines().accept(each.name() + "=" + values.get(index));
        own.dryRun(workspace, account, run.planLines(), index == 0);
    }

    private static StoreStatistics close(Stores own) {
        own.close();
        return own.statistics();
    }

    /** Settles the next value, or clears the way for another try at it. */
    private void advance(Attempt next) throws InterruptedException {
        next.awaitReady();
        if (next.failure().isEmpty()) {
            if (next.isEarly && next.missedAnything()) {
                LOG.info("{}Starting again, to see what an earlier value has published", next.label());
                overlap.collided();
                discardAll();
                return;
            }
            setbacks.consider(next);
            if (setbacks.stops()) {
                return;
            }
            next.commit();
        }
        next.awaitEnd();
        Failure failure = next.failure().orElse(null);
        if (failure == null) {
            settle(next);
            return;
        }
        publishing.series().listings().clear();
        if (!prepareRetry(next, failure)) {
            settle(next);
            // Nobody knows what a failed promotion has changed.
            if (next.wasLetCommit()) {
                discardAll();
            }
        }
    }

    /** False if the failure stands. */
    private boolean prepareRetry(Attempt attempt, Failure failure) throws InterruptedException {
        // Without a run id, a promotion that failed could still land, and a second would double it.
        if (attempt.wasLetCommit()
                && (total.runId().isEmpty() || !attempt.account.outputs().isEmpty())) {
            return false;
        }
        if (failure.kind() == ErrorKind.MEMORY && !overlap.isAllMemory(attempt.limits)) {
            LOG.info("{}Starting again, with all of the memory", attempt.label());
            discardAll();
            overlap.giveAllMemory();
        } else if (attempt.isEarly && !attempt.wasLetCommit()) {
            discardAll();
        } else if (failure.kind() == ErrorKind.TRY_AGAIN && ++failedTries < MAX_TRIES) {
            LOG.warn("{}Starting again after this: {}", attempt.label(), failure.message());
            discardAll();
            Thread.sleep(ThreadLocalRandom.current().nextLong(FIRST_PAUSE_MILLIS << failedTries));
        } else {
            return false;
        }
        return true;
    }

    private void settle(Attempt attempt) {
        underWay.removeFirst();
        settled++;
        failedTries = 0;
        sums.add(attempt.account, overlap.isShare(attempt.limits));
        sums.addCosts(attempt.account);
        List<String> changed = attempt.account.outputs().stream()
                .flatMap(output -> Stream.concat(output.added().stream(), output.removed().stream()))
                .map(Published.File::path)
                .toList();
        changed.forEach(publishing.series().listings()::forget);
        underWay.forEach(later -> later.miss(changed));

        String place = " (" + settled + " of " + values.size() + ")";
        Failure failure = attempt.failure().orElse(null);
        if (failure != null) {
            LOG.error("{}Failed{}: {}", attempt.label(), place, failure.message());
            setbacks.failed(attempt, failure);
            return;
        }
        setbacks.succeeded();
        if (attempt.account.isSkipped()) {
            LOG.info("{}Skipped, since this run has committed it{}", attempt.label(), place);
        } else if (!total.isDryRun()) {
            LOG.info("{}Done in {} ms{}", attempt.label(), attempt.account.millis(), place);
            notePublished(attempt, changed);
        }
    }

    private void notePublished(Attempt attempt, List<String> changed) {
        boolean isRemote = changed.stream().allMatch(stores::isRemote);
        if (!changed.isEmpty()) {
            overlap.published(attempt.account, isRemote);
        }
        if (!isRemote) {
            discardAll();
        }
        List<Output> outputs = attempt.account.outputs();
        for (Output output : outputs) {
            if (!warnedOfReplacing
                    && traits.touchesOnlyFiles()
                    && output.removed().stream().anyMatch(lastAdded::contains)
                    && !attempt.buildsOn(Set.of(output.destination()))) {
                LOG.warn(
                        "{}This replaced what the value before it wrote to {}. To keep both, use PARTITION_BY with OVERWRITE_PARTITIONS, or put ${} in the path",
                        attempt.label(),
                        output.destination(),
                        each.name());
                warnedOfReplacing = true;
            }
        }
        lastAdded = outputs.stream().flatMap(output -> output.added().stream()).collect(Collectors.toSet());
    }

    /** A value that has begun to publish finishes, and counts. */
    private void stop() {
        underWay.forEach(Attempt::cancel);
        Attempt first = underWay.peekFirst();
        if (first != null && first.wasLetCommit()) {
            first.awaitEnd();
            if (first.failure().isEmpty() || !first.account.outputs().isEmpty()) {
                settle(first);
            }
        }
    }

    private void discardAll() {
        underWay.forEach(Attempt::cancel);
        for (Attempt attempt : underWay) {
            attempt.awaitEnd();
            sums.addCosts(attempt.account);
        }
        underWay.clear();
    }
}
