package dev.sluice.ducklake;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.catalog.Sql;
import dev.sluice.ducklake.commit.Changes;
import dev.sluice.ducklake.commit.LakeTransaction;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.Published;
import dev.sluice.spi.Table;
import dev.sluice.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The transactions of one attached lake, one after another: when each begins and ends, and what waits for its end. */
final class Transactions {
    private final Attachment attachment;
    private final Lake lake;
    private final List<Supplier<Table>> laterUpkeep = new ArrayList<>();
    private @Nullable Long lastCommitted;
    private boolean inTransaction;
    private boolean isDetached;

    /** The snapshot in which an earlier try committed this run. */
    private @Nullable Long earlierTry;

    private boolean hasSkipped;
    private LakeOptions options;
    private @Nullable LakeTransaction transaction;

    Transactions(Attachment attachment) {
        this.attachment = attachment;
        lake = attachment.lake();
        options = attachment.readOptions();
        if (attachment.options().at() != null) {
            versionAt(attachment.options().at());
        }
    }

    @Nullable
    Long lastCommitted() {
        return lastCommitted;
    }

    /** With those that this transaction has set. */
    LakeOptions options() {
        return options.with(current().changes().options());
    }

    synchronized LakeTransaction current() {
        if (transaction == null) {
            Value pinned = attachment.options().at();
            transaction = new LakeTransaction(
                    lake, pinned != null ? versionAt(pinned) : lake.catalog().read(this::begin), attachment.settings());
        }
        return transaction;
    }

    /** A run that has committed before sees, up to its first change, what it saw then. */
    private Lake.Version begin(Sql sql) {
        earlierTry = attachment.options().readOnly()
                ? null
                : Snapshots.ofRun(sql, attachment.settings().run(), -1).orElse(null);
        Optional<LakeSnapshot> before =
                earlierTry == null || hasSkipped ? Optional.empty() : Snapshots.find(sql, earlierTry - 1);
        return lake.versionOf(sql, before.orElseGet(() -> Snapshots.latest(sql)));
    }

    Lake.Version versionAt(Value at) {
        return lake.catalog().read(sql -> lake.versionOf(sql, Snapshots.at(sql, at)));
    }

    void checkWritable() {
        if (attachment.options().readOnly()) {
            throw SluiceException.usage(
                    "The lake " + attachment.name()
                            + " is attached read-only. To change it, attach it without READ_ONLY, SNAPSHOT_VERSION and SNAPSHOT_TIME");
        }
    }

    boolean takesChange() {
        checkWritable();
        LakeTransaction open = current();
        if (earlierTry != null && !hasSkipped) {
            hasSkipped = true;
            transaction = null;
            attachment.preview(Published.skipped(attachment.name()));
        } else if (earlierTry == null && !attachment.isDryRun()) {
            open.written().expectChanges();
        }
        return earlierTry == null;
    }

    Table keepUp(Supplier<Table> upkeep) {
        if (attachment.isJob() || attachment.isDryRun()) {
            laterUpkeep.add(upkeep);
            return Results.NONE;
        }
        if (inTransaction) {
            throw SluiceException.usage(
                    "A lake's upkeep commits by itself, so it cannot be part of a transaction. COMMIT first");
        }
        return upkeep.get();
    }

    Runnable savepoint() {
        Changes saved = transaction == null ? null : transaction.changes();
        int upkeepSteps = laterUpkeep.size();
        return () -> {
            laterUpkeep
                    .subList(Math.min(upkeepSteps, laterUpkeep.size()), laterUpkeep.size())
                    .clear();
            if (transaction != null) {
                transaction.restore(saved);
            }
        };
    }

    void setInTransaction(boolean inTransaction) {
        this.inTransaction = inTransaction;
    }

    void detach() {
        isDetached = true;
    }

    boolean writesTo(String place) {
        return attachment.place().equals(place)
                && !attachment.options().readOnly()
                && (!isDetached
                        || (transaction != null && !transaction.changes().isEmpty()));
    }

    List<Published> commit() {
        if (inTransaction || hasSkipped || transaction == null) {
            return hasSkipped ? List.of(Published.skipped(attachment.name())) : List.of();
        }
        LakeTransaction ending = transaction;
        transaction = null;
        List<Published> outcomes = ending.commit(attachment.name(), options);
        if (!ending.changes().options().isEmpty()) {
            options = attachment.readOptions();
        }
        outcomes.stream()
                .map(Published::inLake)
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(made -> lastCommitted = made.snapshot());
        return outcomes;
    }

    /** A job that has published must not fail, or a scheduler would repeat it. */
    void finishUpkeep(boolean hasPublished) {
        try {
            for (Supplier<Table> step : laterUpkeep) {
                var _ = step.get();
            }
        } catch (SluiceException e) {
            if (!hasPublished) {
                throw e;
            }
            LoggerFactory.getLogger(Transactions.class)
                    .warn(
                            "The job is published, but the upkeep of {} did not finish: {}",
                            attachment.name(),
                            e.getMessage());
        } finally {
            laterUpkeep.clear();
        }
    }

    void abort() {
        if (!inTransaction && transaction != null) {
            transaction.abort();
            transaction = null;
        }
    }

    boolean closeIfDetached() {
        boolean closes = isDetached && !inTransaction;
        if (closes) {
            close();
        }
        return closes;
    }

    void close() {
        inTransaction = false;
        abort();
        lake.catalog().close();
    }
}
