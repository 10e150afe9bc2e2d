package dev.sluice.ducklake.commit;

import dev.sluice.ducklake.catalog.Lake;
import dev.sluice.ducklake.catalog.Snapshots;
import dev.sluice.ducklake.model.LakeOptions;
import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.ducklake.write.WrittenFiles;
import dev.sluice.error.SluiceException;
import dev.sluice.publish.PublishSettings;
import dev.sluice.publish.Published;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One transaction: the snapshot that it reads, and the changes that it has made on top of that. */
public final class LakeTransaction {
    private final Lake lake;
    private final Lake.Version base;
    private final WrittenFiles written;
    private final String run;
    private Changes changes;
    private long lastId;

    public LakeTransaction(Lake lake, Lake.Version base, PublishSettings settings) {
        this.lake = lake;
        this.base = base;
        run = settings.run();
        written = new WrittenFiles(lake, base.id(), settings);
        changes = Changes.none(base.definitions(), run);
    }

    public Lake.Version base() {
        return base;
    }

    public WrittenFiles written() {
        return written;
    }

    public Changes changes() {
        return changes;
    }

    public void change(UnaryOperator<Changes> change) {
        changes = change.apply(changes);
    }

    /** Back to these changes or, for null, to none. */
    public void restore(@Nullable Changes saved) {
        changes = saved != null ? saved : Changes.none(base.definitions(), run);
    }

    /** For something new, until it is committed. */
    public long provisionalId() {
        return --lastId;
    }

    /** Ends it either way. Gives an entry for each schema, table and view that has changed. */
    public List<Published> commit(String lakeName, LakeOptions options) {
        try {
            return changes.isEmpty() ? List.of() : commitChanges(lakeName, options.with(changes.options()));
        } finally {
            abort();
        }
    }

    private List<Published> commitChanges(String lakeName, LakeOptions options) {
        if (changes.note().message() == null
                && (!changes.redefined().isEmpty() || !changes.rows().isEmpty())
                && options.flag(LakeOptions.REQUIRE_MESSAGE, null)) {
            throw SluiceException.usage(
                    "The lake " + lakeName + " requires a commit message. In the same transaction, CALL " + lakeName
                            + ".set_commit_message('author', 'message')");
        }
        Map<Long, RowCommit> tables = new LinkedHashMap<>();
        changes.rows()
                .forEach((id, rows) ->
                        tables.put(id, new RowCommit(changes.definitions().table(id), rows, options, written, lake)));
        AtomicBoolean isRepeat = new AtomicBoolean();
        Optional<LakeSnapshot> made = new Committer(lake, written)
                .commit(
                        changes.note(),
                        tables.values().stream()
                                .flatMap(table -> table.newFiles().stream())
                                .toList(),
                        out -> {
                            if (out.previous().id() != base.id()) {
                                isRepeat.set(
                                        Snapshots.ofRun(out.sql, run, base.id()).isPresent());
                                if (isRepeat.get()) {
                                    return;
                                }
                                new Conflicts(out.sql, lake, base)
                                        .check(changes, lake.versionOf(out.sql, out.previous()));
                            }
                            new DefinitionWriter(out, base.definitions(), changes).write();
                            tables.values().forEach(table -> table.write(out));
                        });
        if (made.isEmpty()) {
            return isRepeat.get() ? List.of(Published.skipped(lakeName)) : List.of();
        }
        long snapshot = made.get().id();
        Map<String, Published> outcomes = new LinkedHashMap<>();
        for (long id : changes.redefined()) {
            Stream.of(base.definitions(), changes.definitions())
                    .flatMap(version -> version.fullName(lakeName, id).stream())
                    .forEach(name -> outcomes.put(name, Published.ofDefinition(name, snapshot)));
        }
        tables.forEach((id, table) -> changes.definitions()
                .fullName(lakeName, id)
                .ifPresent(name -> outcomes.put(name, table.outcome(name, snapshot))));
        return List.copyOf(outcomes.values());
    }

    /** Deletes the files that it has written and not committed. */
    public void abort() {
        written.end(_ -> false);
    }
}
