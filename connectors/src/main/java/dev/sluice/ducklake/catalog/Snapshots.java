package dev.sluice.ducklake.catalog;

import dev.sluice.ducklake.model.LakeSnapshot;
import dev.sluice.ducklake.model.QuotedNames;
import dev.sluice.ducklake.model.ValueText;
import dev.sluice.error.ErrorKind;
import dev.sluice.error.SluiceException;
import dev.sluice.function.Casts;
import dev.sluice.type.Value;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds snapshots. */
public final class Snapshots {
    private static final String RUN_MARK = "sluice_run=";

    /** A snapshot with what its writer said of it. */
    public record Entry(
            LakeSnapshot snapshot,
            String changes,
            @Nullable String author,
            @Nullable String message,
            @Nullable String extraInfo) {
        public boolean did(String change, long tableId) {
            return QuotedNames.split(changes).stream().anyMatch((change + ":" + tableId)::equalsIgnoreCase);
        }
    }

    private Snapshots() {}

    private static LakeSnapshot of(Row row) {
        return new LakeSnapshot(
                row.number("snapshot_id"),
                row.time("snapshot_time"),
                row.number("schema_version"),
                row.number("next_catalog_id"),
                row.number("next_file_id"));
    }

    public static LakeSnapshot latest(Sql sql) {
        return sql.list("SELECT * FROM ducklake_snapshot ORDER BY snapshot_id DESC LIMIT 1", Snapshots::of).stream()
                .findFirst()
                .orElseThrow(() -> SluiceException.data("The catalog in "
                        + sql.backend().description() + " has no snapshot. Restore it from a backup"));
    }

    public static Optional<LakeSnapshot> find(Sql sql, long id) {
        return sql.list("SELECT * FROM ducklake_snapshot WHERE snapshot_id = ?", Snapshots::of, id).stream()
                .findFirst();
    }

    /** By a BIGINT, or the newest that is no later than a TIMESTAMPTZ. */
    public static LakeSnapshot at(Sql sql, Value at) {
        boolean byTime = at.type().isTimestamp();
        Optional<LakeSnapshot> found = at.isNull()
                ? Optional.empty()
                : byTime
                        ? all(sql).reversed().stream()
                                .filter(snapshot -> snapshot.micros() <= at.word())
                                .findFirst()
                        : find(sql, at.word());
        return found.orElseThrow(() -> {
            List<LakeSnapshot> all = all(sql);
            return SluiceException.usage("The lake has no snapshot " + (byTime ? "at or before " : "") + Casts.text(at)
                    + ". The oldest that it keeps is " + all.getFirst().id() + ", of "
                    + ValueText.ofTime(all.getFirst().micros()) + ", and the newest is "
                    + all.getLast().id());
        });
    }

    public static List<LakeSnapshot> all(Sql sql) {
        return sql.list("SELECT * FROM ducklake_snapshot ORDER BY snapshot_id", Snapshots::of);
    }

    public static List<Entry> between(Sql sql, long first, long last) {
        return sql.list(
                "SELECT * FROM ducklake_snapshot LEFT JOIN ducklake_snapshot_changes USING (snapshot_id) WHERE snapshot_id BETWEEN ? AND ? ORDER BY snapshot_id",
                row -> new Entry(
                        of(row),
                        row.text("changes_made"),
                        row.textOrNull("author"),
                        row.textOrNull("commit_message"),
                        row.textOrNull("commit_extra_info")),
                first,
                last);
    }

    /** Once a snapshot has expired, the rows that it saw may be gone from the catalog. */
    public static void checkKept(Sql sql, long id) {
        if (find(sql, id).isEmpty()) {
            throw new SluiceException(
                    ErrorKind.TRY_AGAIN,
                    "Snapshot " + id
                            + " of the lake expired while it was being read. Run the job again, or raise expire_older_than");
        }
    }

    /** The text of {@code commit_extra_info}, which ends in the key of a run if there is one. */
    public static @Nullable String extraInfo(@Nullable String users, String run) {
        return run.isEmpty() ? users : (users == null ? "" : users + "\n") + RUN_MARK + run;
    }

    /** The first snapshot that is no earlier than this time, or the one that will be next. */
    public static long firstSince(Sql sql, long micros) {
        // Expired ones may have been in the range too, and asking for those is refused.
        return all(sql).reversed().stream()
                .filter(snapshot -> snapshot.micros() < micros)
                .findFirst()
                .map(before -> before.id() + 1)
                .orElse(0L);
    }

    /** The newest snapshots that committed a run. */
    public static List<Long> lastRuns(Sql sql, int count) {
        return sql.numbers(
                "SELECT snapshot_id FROM ducklake_snapshot_changes WHERE commit_extra_info LIKE ? ORDER BY snapshot_id DESC LIMIT "
                        + count,
                "%" + RUN_MARK + "%");
    }

    /** The snapshot after {@code after} that committed this run, if any did. */
    public static Optional<Long> ofRun(Sql sql, String run, long after) {
        return run.isEmpty()
                ? Optional.empty()
                : sql
                        .numbers(
                                "SELECT snapshot_id FROM ducklake_snapshot_changes WHERE snapshot_id > ? AND commit_extra_info LIKE ?",
                                after,
                                "%" + RUN_MARK + run)
                        .stream()
                        .findFirst();
    }
}
